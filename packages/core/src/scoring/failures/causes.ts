import { failureCauses } from "../verdict.ts";

/** Why an item failed: a recorded step's causes, and those that only a live episode can have. */
export const causes = [
  ...failureCauses,
  "loop",
  "environment",
  "stopped-early",
  "gave-up",
  "unknown",
] as const;
export type Cause = (typeof causes)[number];
