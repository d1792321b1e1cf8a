import type { ObservedStep, Plan } from "@tandem/core/agents";
import { endorsedSteps, verifiedPlansSchema } from "@tandem/core/learning";
import { type BlobStore, getLines } from "@tandem/db";
import { oneJob } from "./handler.ts";
import { gpusToTrain } from "./support/gpus.ts";
import { readLabels } from "./support/labels.ts";
import { lossReporter } from "./support/loss-curve.ts";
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

export const fineTune = oneJob(
  "fineTune",
  async (input, context) => {
    const { blobs } = context.store;
    const labels = input.labels && (await readLabels(blobs, input.labels));
    return runTraining(
      { ...input, labels },
      context,
      async ({ trainer, role, data: all, curveInterval }) => {
        const data = labels ? endorsedSteps(all, labels) : all;
        return trainer.fineTune(input.plans ? await withPlans(blobs, data, input.plans) : data, {
          ...input,
          onStep: lossReporter(context, { series: role, steps: input.steps, curveInterval }),
        });
      },
    );
  },
  gpusToTrain,
);
