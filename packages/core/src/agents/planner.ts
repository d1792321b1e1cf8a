import { z } from "zod";
import { type Action, actionSchema, actionTypes, placeSchema, screenSchema } from "../gui/index.ts";

export const planSchema = z.object({
  type: z.enum(actionTypes),
  /** The target, in words. Empty when the action has none. */
  description: z.string(),
  /** Where a drag ends, in words. */
  destination: z.string().optional(),
  value: z.string(),
  /** What a `finish` says: its answer, or why it gives up. */
  answer: z.string().optional(),
  /** Where the planner itself would point. A grounder never sees it. */
  intended: placeSchema.optional(),
  /** Where it would end a drag. */
  intendedEnd: placeSchema.optional(),
  probability: z.number().optional(),
  /** The planner would not do this by itself. */
  unsure: z.literal(true).optional(),
});
export type Plan = z.infer<typeof planSchema>;

/** What is kept of a model that answers in text. */
export const writtenShape = {
  /** Its raw text. */
  output: z.string().optional(),
  /** What had to be mended to read that. */
  repairs: z.array(z.string()).optional(),
  /** Why it could not be read. All mistakes of one kind get the same words. */
  unparsable: z.string().optional(),
};

/** One answer of a planner that writes. `action` is what it would do without a grounder. */
export const plannerOutputSchema = z.object({
  plan: planSchema.optional(),
  action: actionSchema.optional(),
  ...writtenShape,
});
export type PlannerOutput = z.infer<typeof plannerOutputSchema>;

/** An answer that was drawn at random, to be reinforced. */
export const sampledOutputSchema = plannerOutputSchema.extend({
  logProbability: z
    .number()
    .optional()
    .describe("Of the action. For a model that writes, of its text at temperature 1."),
  cutOff: z.boolean().optional().describe("The text reached the limit of tokens."),
});
export type SampledOutput = z.infer<typeof sampledOutputSchema>;

/** An observation holds the screenshots of at most this many steps before it. */
export const MOST_EARLIER_STEPS = 10;

const earlierStepSchema = z.object({
  screen: screenSchema.omit({ elements: true }),
  /** What the planner wrote there. */
  output: z.string().optional(),
});
export type EarlierStep = z.infer<typeof earlierStepSchema>;

/** All that an agent may know when it chooses an action. */
export const observationSchema = z.object({
  instruction: z.string(),
  /** Given only in low-level evaluations. */
  stepInstruction: z.string().optional(),
  history: z.array(actionSchema).readonly(),
  /** What each of those actions was aimed at, in words, where its own screen told. */
  historyTargets: z.array(z.string().nullable()).readonly().optional(),
  /** The steps of the history's last actions, for a planner that is shown their screenshots. */
  earlier: z.array(earlierStepSchema).readonly().optional(),
  screen: screenSchema,
  /** What the planner wrote after each failed attempt at this task. */
  reflections: z.array(z.string()).optional(),
});
export type Observation = z.infer<typeof observationSchema>;

export interface PlanOptions {
  /** The most plans to return for each observation, best first, each for a different action. */
  count: number;
  /** Draw exactly `count` plans at random instead, repeats included. */
  sampling?: { temperature: number; seed: string };
  /** A planner with skills then also offers to give up, and what it is too unsure to do. */
  unsure?: boolean;
}

export interface SampleOptions {
  temperature: number;
  seed: string;
  /** The keys of actions to pass over. A planner that writes cannot, and draws as it would without. */
  avoid: ReadonlySet<string>;
}

export interface Planner {
  /** It is given a live screen uncut, however large. */
  readonly readsWholeScreen?: boolean;
  plan(observations: readonly Observation[], options: PlanOptions): Promise<Plan[][]>;
  /** For planners that can write: as `plan`, with the text, and with the answers that hold no plan. */
  draft?(observations: readonly Observation[], options: PlanOptions): Promise<PlannerOutput[][]>;
  /** One draw, from exactly the distribution that training differentiates. */
  sample?(observation: Observation, options: SampleOptions): Promise<SampledOutput>;
  /** For planners that can write: what to do differently, after an attempt that ended in failure. */
  reflect?(failed: { instruction: string; actions: readonly Action[] }): Promise<string>;
}
