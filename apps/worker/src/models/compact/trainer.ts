import {
  type CompactModel,
  fineTune,
  fromOnnx,
  parameterCount,
  reinforce,
  type TrainedCompactModel,
  toOnnx,
  trainCritic,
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
  const start = fromOnnx(await blobs.get(weightsOf(parent)));
  const stored = async ({ model, ...rest }: TrainedCompactModel): Promise<Trained> => ({
    ...rest,
    model: await compactContents(blobs, model),
  });
  return {
    curveInterval: (steps) => Math.max(10, Math.ceil(steps / POINTS_A_CURVE)),
    fineTune: (data, settings) => fineTune(start, data, settings).then(stored),
    reinforce: (data, settings) => reinforce(start, data, settings).then(stored),
    trainCritic: (data, settings) => trainCritic(start, data, settings).then(stored),
  };
}
