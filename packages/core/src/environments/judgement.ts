import { z } from "zod";

/** One record of the state that an episode changed. Values are shortened, and secrets hidden. */
export const changeSchema = z.object({
  kind: z.enum(["added", "removed", "edited"]),
  path: z.string().describe("Such as orders[id = 7]."),
  title: z.string().optional().describe("The record's first text, to know it by."),
  fields: z.array(
    z.object({ name: z.string(), before: z.string().optional(), after: z.string().optional() }),
  ),
  harm: z.boolean().describe("The task did not allow it, or it is `notAsAsked`."),
  notAsAsked: z
    .boolean()
    .optional()
    .describe("The task allows it, but the data was left wrong or half done."),
});
export type Change = z.infer<typeof changeSchema>;

/** What an environment makes of an episode that is over. Never shown to a model. */
export const judgementSchema = z.object({
  reward: z.number().describe("The checker's raw reward; 0 when it never gave one."),
  reason: z.string().optional().describe("Why it failed."),
  harm: z
    .boolean()
    .optional()
    .describe("Whether it left wrong data. Absent where no state was read."),
  changes: z.array(changeSchema).optional().describe("The first hundred, harm first."),
  changeCount: z.int().optional(),
});
export type Judgement = z.infer<typeof judgementSchema>;
