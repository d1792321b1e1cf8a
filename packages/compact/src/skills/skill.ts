import { actionSchema, actionTypes } from "@tandem/core/gui";
import { appMapSchema } from "@tandem/core/learning";
import { z } from "zod";
import { jobSchema, patternSchema } from "./wording/job.ts";
import { wordingWeightsSchema } from "./wording/weights.ts";

const facts = z.array(z.string());

/** How to find an element again, by the facts of `element-facts.ts`. */
const targetSchema = z.object({
  required: facts,
  /** Whatever else was true of it in every demonstration. */
  usual: facts,
  /** Which of several that fit equally well, from 0, or from the end if negative. */
  position: z.int().optional(),
});
export type Target = z.infer<typeof targetSchema>;

const stepSchema = z.object({
  type: z.enum(actionTypes),
  target: targetSchema.optional(),
  /** What is typed, chosen or pressed. */
  text: patternSchema.optional(),
  /** Only this word of the text is typed, counted from the end if negative. A search may not take a whole name. */
  word: z.int().optional(),
  /** The text follows what the field already holds. */
  appends: z.boolean().optional(),
  /** The state that it leaves a checkbox in. Where that is so already, the step is passed over. */
  checks: z.boolean().optional(),
  /** How the demonstrations brought the target onto the page, where it was not there at once. */
  search: z.object({ action: actionSchema, times: z.int() }).optional(),
  /** What the screen must show of the values that were used before, by `evidence.ts`. */
  evidence: facts,
  /** The names that this step's page had, and the first one lacked. Only where a task may start there. */
  landmarks: facts.optional(),
});
export type RouteStep = z.infer<typeof stepSchema>;

const answerSchema = z.discriminatedUnion("kind", [
  /** An element's text without its first `skip` tokens: `take` of them, or all but `-take`. */
  z.object({ kind: z.literal("text"), target: targetSchema, skip: z.int(), take: z.int() }),
  /** `most` is the largest count that was shown, and `below` the controls that were below any list. */
  z.object({ kind: z.literal("count"), required: facts, most: z.int(), below: facts }),
]);
export type Answer = z.infer<typeof answerSchema>;

/** One way in which a job was done, with slots for its values. */
const routeSchema = z.object({
  steps: z.array(stepSchema),
  answer: answerSchema.optional(),
  /** What the screen must show before it answers. */
  evidence: facts,
  /** The names that its last step always brought up, and those that it always took away. `isQuiet`: it raised no alert. */
  outcome: z.object({ appears: facts, vanishes: facts, isQuiet: z.boolean() }),
  demonstrations: z.int(),
});
export type Route = z.infer<typeof routeSchema>;

/** A job, and the routes that do it. Without any, the agent knows the job and gives up on it. */
const skillSchema = jobSchema.extend({ routes: z.array(routeSchema) });
export type Skill = z.infer<typeof skillSchema>;

export const skillSetSchema = z.object({
  /** What exploring found, for the instructions that no demonstrated skill fits. */
  map: appMapSchema.optional(),
  skills: z.array(skillSchema),
  /** How sure the agent must be of the job and its values before it starts. */
  confidence: z.number(),
  /** Kept with the skills, so that a later release reads an instruction as this one did. */
  weights: wordingWeightsSchema,
});
export type SkillSet = z.infer<typeof skillSetSchema>;
