export const statuses = ["queued", "running", "succeeded", "failed", "cancelled"] as const;
export type Status = (typeof statuses)[number];

export function isFinished(status: Status): boolean {
  return status !== "queued" && status !== "running";
}

/** One point of one curve. Curves of the same chart share their axes. */
export interface CurvePoint {
  chart: string;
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
