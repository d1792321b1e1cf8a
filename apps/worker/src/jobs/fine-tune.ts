import { availableParallelism } from "node:os";
import { mean } from "@tandem/core/common";
import { type ObservedStep, observeSteps } from "@tandem/core/planning";
import { addCurvePoints, getDataset, getModel, joinExposures, readShard } from "@tandem/db";
import * as compact from "../models/compact/index.ts";
import { saveCompactModel } from "../models/save.ts";
import { oneJob } from "./handler.ts";

/** The matrices are small: more threads than this only get in each other's way. */
const MOST_THREADS = 4;
const POINTS_A_CURVE = 40;

export const fineTune = oneJob("fineTune", async (input, { store, stageKey, progress }) => {
  const { db, blobs } = store;
  const parent = await getModel(db, input.model);
  const dataset = await getDataset(db, input.dataset);
  const data: ObservedStep[] = [];
  for (const shard of dataset.manifest.splits[input.split] ?? []) {
    data.push(...observeSteps(await readShard(blobs, shard)));
    progress(0);
  }

  const interval = Math.max(10, Math.ceil(input.steps / POINTS_A_CURVE));
  const losses: number[] = [];
  const { model, device, warnings } = await compact.fineTune(
    compact.fromOnnx(await blobs.get(parent.weights)),
    data,
    {
      ...input,
      threads: Math.min(MOST_THREADS, availableParallelism()),
      async onStep(step, loss) {
        progress(step / input.steps);
        losses.push(loss);
        if (step % interval !== 0 && step !== input.steps) return;
        const point = { chart: "Training loss", axis: "gradient step", unit: "number" } as const;
        await addCurvePoints(db, stageKey, [
          { ...point, series: parent.role, x: step, y: mean(losses.splice(0)) },
        ]);
      },
    },
  );

  const seen = { tasks: dataset.tasks, splits: [{ dataset: dataset.id, split: input.split }] };
  const lineage = {
    stageKey,
    device,
    parentId: parent.id,
    datasetId: dataset.id,
    exposure: joinExposures([parent.exposure, seen]),
  };
  return { model: await saveCompactModel(store, model, lineage), device, warnings };
});
