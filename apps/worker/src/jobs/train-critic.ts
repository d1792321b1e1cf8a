import { joinLabels } from "@tandem/core/learning";
import { oneJob } from "./handler.ts";
import { gpusToTrain } from "./support/gpus.ts";
import { readLabels } from "./support/labels.ts";
import { lossReporter } from "./support/loss-curve.ts";
import { runTraining } from "./support/training.ts";

export const trainCritic = oneJob(
  "trainCritic",
  async (input, context) => {
    const allowed = (site: string | undefined): boolean =>
      site === undefined || !input.withoutSites.includes(site);
    const labels = (await readLabels(context.store.blobs, input.labels)).filter(({ altered }) =>
      allowed(altered?.site),
    );
    const steps = input.steps + input.reinforceSteps;
    return runTraining({ ...input, labels }, context, ({ trainer, data, curveInterval }) =>
      trainer.trainCritic(
        joinLabels(data, labels).filter(({ site }) => allowed(site)),
        {
          ...input,
          onStep: lossReporter(context, { series: "critic", steps, curveInterval }),
          onVerdicts: lossReporter(context, {
            chart: "Critic reward",
            series: "mean reward",
            steps,
            curveInterval,
          }),
        },
      ),
    );
  },
  gpusToTrain,
);
