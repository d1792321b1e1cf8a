import { mean } from "@tandem/core/common";
import type { ObservedStep, Plan } from "@tandem/core/planning";
import { verifiedPlansSchema } from "@tandem/core/reward";
import { addCurvePoints, type BlobStore, getLines } from "@tandem/db";
import * as compact from "../models/compact/index.ts";
import { oneJob } from "./handler.ts";
import { runTraining } from "./support/training.ts";

async function withPlans(
  blobs: BlobStore,
  data: readonly ObservedStep[],
  planBlobs: readonly string[],
): Promise<ObservedStep[]> {
  const byStep = new Map<string, Plan[]>();
  for (const blob of planBlobs) {
    for (const { episode, index, plans } of await getLines(blobs, blob, verifiedPlansSchema))
      byStep.set(`${index} ${episode}`, plans);
  }
  return data.map((observed) => ({
    ...observed,
    plans: byStep.get(`${observed.step.index} ${observed.step.episode}`) ?? [],
  }));
}

export const fineTune = oneJob("fineTune", (input, context) =>
  runTraining(input, context, async ({ start, data, curveInterval }) => {
    const { store, stageKey, progress } = context;
    const losses: number[] = [];
    return compact.fineTune(
      start,
      input.plans ? await withPlans(store.blobs, data, input.plans) : data,
      {
        ...input,
        async onStep(step, loss) {
          progress(step / input.steps);
          losses.push(loss);
          if (step % curveInterval !== 0 && step !== input.steps) return;
          const point = { chart: "Training loss", axis: "gradient step", unit: "number" } as const;
          await addCurvePoints(store.db, stageKey, [
            { ...point, series: start.card.role, x: step, y: mean(losses.splice(0)) },
          ]);
        },
      },
    );
  }),
);
