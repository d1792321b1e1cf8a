import { type NewModel, type Store, saveModel } from "@tandem/db";
import { type CompactModel, parameterCount, toOnnx } from "./compact/index.ts";

type Lineage = Pick<NewModel, "stageKey" | "exposure" | "device" | "parentId" | "datasetId">;

/** Stores a model's ONNX file and its record, and returns its id. */
export async function saveCompactModel(
  { db, blobs }: Store,
  model: CompactModel,
  lineage: Lineage,
): Promise<string> {
  return saveModel(db, {
    role: model.card.role,
    backend: "compact",
    weights: await blobs.put(toOnnx(model)),
    parameterCount: parameterCount(model),
    ...lineage,
  });
}
