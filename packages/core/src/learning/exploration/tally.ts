import { z } from "zod";

export const taskTallySchema = z.object({
  task: z.string(),
  /** Seeds tried. */
  tried: z.number().int().nonnegative(),
  /** Seeds that the planner's own first choices solved. */
  solvedAtOnce: z.number().int().nonnegative(),
  /** Seeds solved in any try. */
  solved: z.number().int().nonnegative(),
});
export type TaskTally = z.infer<typeof taskTallySchema>;
