import type { SuiteFinding } from "../../environments/index.ts";
import type { Screen } from "../../gui/index.ts";

export type Verdict = Pick<SuiteFinding, "verdict" | "note" | "screen">;

export const passed = (note = ""): Verdict => ({ verdict: "passed", note });
export const failed = (note: string): Verdict => ({ verdict: "failed", note });
export const untested = (note: string): Verdict => ({ verdict: "untested", note });

/** With the screenshot of the screen that it rests on, if one was taken. */
export const seenOn = ({ image, width, height }: Screen, verdict: Verdict): Verdict =>
  image ? { ...verdict, screen: { image, width, height } } : verdict;

export const earlierFailed = untested("An earlier part failed.");
export const takesActions = untested(
  "It takes actions, and the site is not disposable, or holds writes.",
);
