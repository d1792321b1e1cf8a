import { z } from "zod";
import { InputError } from "../common/index.ts";

/** What a task must know of an agent. Whoever runs one passes these on, and reads only `looks`. */
export const servingTraitsSchema = z.object({
  looks: z.boolean().describe("A model of it is shown the screenshot."),
  finishes: z.boolean().describe("Its planner can end a task by itself."),
});
export type ServingTraits = z.infer<typeof servingTraitsSchema>;

/** Throws `InputError` where nothing would end a task, so that it would act on until its step limit. */
export function requireEnding({ finishes }: ServingTraits, isChecked: boolean): void {
  if (finishes || isChecked) return;
  throw InputError.at(
    "check",
    "is needed, and must not hold at the start, since this agent never learned to finish. Give one, or train the agent again with explore.",
  );
}
