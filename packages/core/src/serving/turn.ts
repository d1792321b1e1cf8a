import { z } from "zod";
import { endings } from "../agents/index.ts";
import { screenSchema } from "../gui/index.ts";

/** Where an outside agent's episode stands. */
export const turnSchema = z.object({
  id: z.string(),
  task: z.string(),
  seed: z.int(),
  instruction: z.string(),
  screen: screenSchema,
  stepsLeft: z.int(),
  refusal: z.string().nullable().describe("Why the last action could not be carried out."),
  done: z.boolean(),
  ending: z.enum(endings).nullable(),
  reward: z.number().nullable().describe("The checker's raw reward. Null until it is done."),
  success: z.boolean().nullable(),
  harm: z
    .boolean()
    .nullable()
    .describe(
      "Whether it changed data wrongly. Null until it is done, and where no state is read.",
    ),
  failure: z.string().nullable().describe("How the page broke, if it did."),
});
export type Turn = z.infer<typeof turnSchema>;
