import {
  type CompactModel,
  fineTune,
  fromOnnx,
  parameterCount,
  reinforce,
  type TrainedCompactModel,
  toOnnx,
  trainCritic,
  update,
} from "@tandem/compact";
import { compactTraits } from "@tandem/core/agents";
import { type BlobStore, type Model, type NewModel, weightsOf } from "@tandem/db";
import type { Trained, Trainer } from "../trainer.ts";

const POINTS_A_CURVE = 30;

/** Stores its ONNX file. */
export async function compactContents(
  blobs: BlobStore,
  model: CompactModel,
): Promise<Omit<NewModel, "exposure">> {
  return {
    role: model.card.role,
    backend: "compact",
    ...compactTraits,
    weights: await blobs.put(toOnnx(model)),
    parameterCount: parameterCount(model),
  };
}

export async function compactTrainer(blobs: BlobStore, parent: Model): Promise<Trainer> {
  const read = async (model: Model): Promise<CompactModel> =>
    fromOnnx(await blobs.get(weightsOf(model)));
  const start = await read(parent);
  const stored = async ({ model, ...rest }: TrainedCompactModel): Promise<Trained> => ({
    ...rest,
    model: await compactContents(blobs, model),
  });
  return {
    curveInterval: (steps) => Math.max(10, Math.ceil(steps / POINTS_A_CURVE)),
    fineTune: (data, settings) => fineTune(start, data, settings).then(stored),
    reinforce: (data, settings) => reinforce(start, data, settings).then(stored),
    async update(reference, data, settings) {
      const { optimiser, ...trained } = await update(start, await read(reference), data, settings);
      return { ...(await stored(trained)), optimiser };
    },
    trainCritic: (data, settings) => trainCritic(start, data, settings).then(stored),
  };
}
