import { Random } from "@tandem/core/common";
import { type OutputOf, splitsTouched, type View } from "@tandem/core/lab";
import { type ObservedStep, referenceElement } from "@tandem/core/planning";
import { getDataset, getModel, joinExposures } from "@tandem/db";
import { type CompactModel, fromOnnx, type Trained } from "../../models/compact/index.ts";
import { saveCompactModel } from "../../models/save.ts";
import type { JobContext } from "../handler.ts";
import { noStepsError, readView, shardsOf } from "./steps.ts";

/** Training holds its steps in memory, at up to 100 kB each. */
const MOST_STEPS = 20_000;
const POINTS_A_CURVE = 30;

export interface TrainingJob {
  start: CompactModel;
  data: ObservedStep[];
  /** Gradient steps between two points of a curve. */
  curveInterval: number;
}

/** Loads a model and its data, has `train` make the next model, and stores that with its lineage. */
export async function runTraining(
  input: { model: string; data: View; steps: number; seed: number },
  { store, stageKey, progress }: JobContext,
  train: (job: TrainingJob) => Promise<Trained>,
): Promise<OutputOf<"fineTune">> {
  const { selection } = input.data;
  const parent = await getModel(store.db, input.model);
  const dataset = await getDataset(store.db, selection.dataset);

  const stored = await shardsOf(store, selection);
  const shards =
    selection.limit === null ? new Random("shards", input.seed).shuffled(stored) : stored;
  const data: ObservedStep[] = [];
  const notes: string[] = [];
  for await (const steps of readView(store, input.data, shards)) {
    progress(0);
    if (data.length >= MOST_STEPS) {
      notes.push(
        `A compact model trains on at most about ${MOST_STEPS} steps, so ${data.length} were drawn at random.`,
      );
      break;
    }
    for (const { step, observation } of steps) {
      // Of the elements that were cut, only the target is worth its memory.
      const target = referenceElement(step);
      data.push({
        step: { ...step, screen: { ...step.screen, elements: target ? [target] : [] } },
        observation,
      });
    }
  }
  if (data.length === 0) throw noStepsError(selection);

  const { model, device, warnings } = await train({
    start: fromOnnx(await store.blobs.get(parent.weights)),
    data,
    curveInterval: Math.max(10, Math.ceil(input.steps / POINTS_A_CURVE)),
  });
  const splits = splitsTouched(dataset, selection).map((split) => ({ dataset: dataset.id, split }));
  const exposure = joinExposures([parent.exposure, { tasks: dataset.tasks, splits }]);
  const lineage = { stageKey, device, parentId: parent.id, datasetId: dataset.id, exposure };
  return {
    model: await saveCompactModel(store, model, lineage),
    device,
    warnings: [...notes, ...warnings],
  };
}
