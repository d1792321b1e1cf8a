import { joinLabels } from "@tandem/core/feedback";
import * as compact from "../models/compact/index.ts";
import { oneJob } from "./handler.ts";
import { readLabels } from "./support/labels.ts";
import { lossReporter } from "./support/loss-curve.ts";
import { runTraining } from "./support/training.ts";

export const trainCritic = oneJob("trainCritic", (input, context) =>
  runTraining(input, context, async ({ start, data, curveInterval }) => {
    const labelled = joinLabels(data, await readLabels(context.store.blobs, input.labels));
    const steps = input.steps + input.reinforceSteps;
    return compact.trainCritic(
      start,
      labelled.filter(({ site }) => site === undefined || !input.withoutSites.includes(site)),
      { ...input, onStep: lossReporter(context, { series: "critic", steps, curveInterval }) },
    );
  }),
);
