import { z } from "zod";

const MOST_STEPS = 200;

const text = z.string().max(2_000);

const targetShape = {
  role: z.string().optional(),
  name: text.optional().describe("Its whole label, text or description."),
  contains: text.optional().describe("A part of one of those."),
  row: text.optional().describe("The name of something in its table row or list item."),
  hint: z.string().optional().describe("A word of its id or classes."),
  after: text.optional().describe("The name of something before it, in reading order."),
  nth: z.int().optional().describe("Which of the matches, from 1. The last is -1."),
  orGiveUp: z.boolean().optional().describe("If nothing matches, the task cannot be done."),
};
const target = z.strictObject(targetShape);
const entry = z.strictObject({ ...targetShape, text });
export type SolutionTarget = z.infer<typeof target>;

const stepSchema = z
  .strictObject({
    click: target,
    double_click: target,
    right_click: target,
    hover: target,
    type: entry,
    select: entry,
    key: z.string(),
    see: target.describe("No action: it must be on the screen."),
    answer: z
      .union([text, target])
      .describe("Finishes with this text, or with what a target shows."),
    giveUp: z.literal(true),
  })
  .partial()
  .refine(
    (step) => Object.keys(step).length === 1,
    "must be one action, such as {click: {name: Save}}",
  );
export type SolutionStep = z.infer<typeof stepSchema>;

export const solutionSchema = z.array(stepSchema).min(1).max(MOST_STEPS);

/** Steps with one seed's values filled in. */
export interface Script {
  steps: SolutionStep[];
  /** What to finish with, unless a step answers. */
  answer?: string;
}

/** How one seed of a task is done. Never shown to a model. */
export interface Solution extends Script {
  /** Its right outcome is to give up. */
  givesUp: boolean;
  /** The next seed on which that is the other way, if the task has such seeds. */
  otherSeed?: number;
  /** The instruction in each of its wordings that is not kept for testing. */
  wordings: string[];
  /** The same steps with one thing wrong, which `fault` names. None of them may pass. */
  mistakes: (Script & { fault: string })[];
}
