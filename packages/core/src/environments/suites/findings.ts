import { z } from "zod";
import { screenSchema } from "../../gui/index.ts";

const aspects = [
  "opens",
  "startsFalse",
  "reset",
  "replay",
  "idle",
  "solution",
  "mistakes",
] as const;
export type Aspect = (typeof aspects)[number];

export const aspectTitles: Record<Aspect, string> = {
  opens: "The start page opens",
  startsFalse: "The checker starts false",
  reset: "A reset restores the start",
  replay: "An episode replays",
  idle: "Doing nothing fails",
  solution: "The solution passes",
  mistakes: "A wrong value or record fails",
};

/** What a suite's check learned of one aspect of one task. */
export const suiteFindingSchema = z.object({
  task: z.string(),
  aspect: z.enum(aspects),
  verdict: z.enum(["passed", "failed", "untested"]),
  note: z.string(),
  screen: screenSchema
    .pick({ image: true, width: true, height: true })
    .optional()
    .describe("On your own site: the screenshot that it rests on."),
});
export type SuiteFinding = z.infer<typeof suiteFindingSchema>;
