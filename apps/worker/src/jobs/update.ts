import { mean } from "@tandem/core/common";
import { type StepGroup, stepGroupsOf, trajectoryGroupSchema } from "@tandem/core/learning";
import { childOf, getJson, getModel, joinExposures, saveModel } from "@tandem/db";
import { oneJob } from "./handler.ts";
import { gpusToTrain } from "./support/gpus.ts";
import { trainerOf } from "./support/training.ts";

export const update = oneJob(
  "update",
  async (input, context) => {
    const { store, stageKey, requestKey, progress } = context;
    const { db, blobs } = store;
    const parent = await getModel(db, input.model);
    const trainer = await trainerOf(parent, context);

    const data: StepGroup[] = [];
    const tasks: string[] = [];
    for (const blob of input.groups) {
      progress(0);
      const group = await getJson(blobs, blob, trajectoryGroupSchema);
      data.push(...stepGroupsOf(group));
      tasks.push(group.task);
    }

    const reports: { kl: number; clipped: number }[] = [];
    const { model, optimiser, device, warnings } = await trainer.update(
      await getModel(db, input.reference),
      data,
      {
        ...input,
        optimiser: input.optimiser === null ? undefined : await blobs.get(input.optimiser),
        async onStep(report) {
          progress(report.fraction);
          reports.push(report);
        },
      },
    );
    const exposure = joinExposures([parent.exposure, { tasks, splits: [] }]);
    const child = { ...childOf(parent), ...model, stageKey, device, datasetId: null, exposure };
    return {
      model: await saveModel(db, child, requestKey),
      optimiser: await blobs.put(optimiser),
      steps: reports.length,
      kl: mean(reports.map(({ kl }) => kl)),
      clipped: mean(reports.map(({ clipped }) => clipped)),
      device,
      warnings,
    };
  },
  gpusToTrain,
);
