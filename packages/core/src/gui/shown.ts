import { z } from "zod";
import type { Screen } from "./screen.ts";

/** The part of a screen that a model was given, where that was not all of it. */
export const shownSchema = z.object({
  ids: z.array(z.string()).describe("Of the elements that the models were given."),
  of: z.number().int().describe("How many elements the whole screen had."),
});
export type Shown = z.infer<typeof shownSchema>;

/** Nothing if no element was cut. */
export function shownOf(
  { elements: all = [] }: Screen,
  { elements = [] }: Screen,
): Shown | undefined {
  if (elements.length === all.length) return undefined;
  return { ids: elements.flatMap(({ id }) => id ?? []), of: all.length };
}
