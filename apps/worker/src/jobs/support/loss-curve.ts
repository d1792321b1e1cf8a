import { mean } from "@tandem/core/common";
import type { ChartTitle } from "@tandem/core/experiments";
import { addCurvePoints } from "@tandem/db";
import type { JobContext } from "../handler.ts";

/** Reports a training's progress at each step, and draws its mean loss at intervals. */
export function lossReporter(
  { store, stageKey, progress }: JobContext,
  {
    chart = "Training loss",
    series,
    steps,
    curveInterval,
  }: { chart?: ChartTitle; series: string; steps: number; curveInterval: number },
): (step: number, loss: number) => Promise<void> {
  const losses: number[] = [];
  return async (step, loss) => {
    progress(step / steps);
    losses.push(loss);
    if (step % curveInterval !== 0 && step !== steps) return;
    const point = { chart, axis: "gradient step", unit: "number" } as const;
    await addCurvePoints(store.db, stageKey, [
      { ...point, series, x: step, y: mean(losses.splice(0)) },
    ]);
  };
}
