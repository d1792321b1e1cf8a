import type { ChartTitle } from "./charts.ts";

export const statuses = ["queued", "running", "succeeded", "failed", "cancelled"] as const;
export type Status = (typeof statuses)[number];

/** Of an experiment, or of a task, which may also be `waiting`. */
export function isFinished(status: Status | "waiting"): boolean {
  return status === "succeeded" || status === "failed" || status === "cancelled";
}

/** One point of one curve. Curves of the same chart share their axes. */
export interface CurvePoint {
  chart: ChartTitle;
  series: string;
  /** What x counts, such as "round" or "step". */
  axis: string;
  /** A rate runs from 0 to 1, and is shown as a percentage. */
  unit: "rate" | "number";
  x: number;
  y: number;
  low?: number;
  high?: number;
}
