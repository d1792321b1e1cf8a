import { z } from "zod";

/** What a task must know of an agent. Whoever runs one passes these on, and reads only `looks`. */
export const servingTraitsSchema = z.object({
  looks: z.boolean().describe("A model of it is shown the screenshot."),
  finishes: z.boolean().describe("Its planner can end a task by itself."),
  needsAids: z
    .boolean()
    .describe("It has learned only on pages that hold little besides their task."),
});
export type ServingTraits = z.infer<typeof servingTraitsSchema>;
