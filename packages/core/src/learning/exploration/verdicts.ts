import type { SuiteFinding } from "../../environments/index.ts";

export type Verdict = Pick<SuiteFinding, "verdict" | "note">;

export const passed = (note = ""): Verdict => ({ verdict: "passed", note });
export const failed = (note: string): Verdict => ({ verdict: "failed", note });
export const untested = (note: string): Verdict => ({ verdict: "untested", note });

export const earlierFailed = untested("An earlier part failed.");
export const takesActions = untested(
  "It takes actions, and the site is not disposable, or holds writes.",
);
