import { type BlobStore, type Model, weightsOf } from "@tandem/db";
import * as compact from "./compact/index.ts";
import type { ModelContents, Trained, Trainer } from "./trainer.ts";

const POINTS_A_CURVE = 30;

/** Stores its ONNX file. */
export async function compactContents(
  blobs: BlobStore,
  model: compact.CompactModel,
): Promise<ModelContents> {
  return {
    role: model.card.role,
    backend: "compact",
    weights: await blobs.put(compact.toOnnx(model)),
    parameterCount: compact.parameterCount(model),
  };
}

export async function compactTrainer(blobs: BlobStore, parent: Model): Promise<Trainer> {
  const start = compact.fromOnnx(await blobs.get(weightsOf(parent)));
  const stored = async ({ model, ...rest }: compact.Trained): Promise<Trained> => ({
    ...rest,
    model: await compactContents(blobs, model),
  });
  return {
    curveInterval: (steps) => Math.max(10, Math.ceil(steps / POINTS_A_CURVE)),
    fineTune: (data, settings) => compact.fineTune(start, data, settings).then(stored),
    reinforce: (data, settings) => compact.reinforce(start, data, settings).then(stored),
    trainCritic: (data, settings) => compact.trainCritic(start, data, settings).then(stored),
  };
}
