import { randomUUID } from "node:crypto";
import type { Label, Observation } from "@tandem/core/agents";
import { nameDataset, putJson, reviews, type Store, saveDataset } from "@tandem/db";

export const disputedLabel: Label = {
  episode: "toolbar",
  index: 1,
  action: { type: "click", element: "save" },
  right: true,
  source: "model",
  kind: "moderate",
  critique: { score: 0.25, accepted: false, correction: { type: "click", element: "open" } },
};

export function toolbarObservation(instruction: string): Observation {
  return {
    instruction,
    history: [{ type: "key", keys: "Escape" }],
    screen: {
      width: 320,
      height: 200,
      elements: [
        { id: "save", role: "button", text: "Save", box: [20, 20, 100, 50] },
        { id: "open", role: "button", text: "Open", box: [120, 20, 200, 50] },
      ],
    },
  };
}

/** A case for each instruction, on a new dataset, all raised at one moment. Returns their ids in order. */
export async function raiseCases(
  { db, blobs }: Store,
  datasetName: string,
  instructions: readonly string[],
  experimentId?: string,
): Promise<string[]> {
  const datasetId = await saveDataset(db, {
    id: randomUUID(),
    manifest: { splits: {} },
    statistics: {},
    origin: "tandem",
    protocol: "tandem",
    tasks: [],
    warnings: [],
  });
  await nameDataset(db, datasetId, datasetName, new Date());
  const rows = await Promise.all(
    instructions.map(async (instruction, position) => ({
      id: `${datasetName}-${String(position).padStart(3, "0")}`,
      datasetId,
      experimentId,
      label: disputedLabel,
      observation: await putJson(blobs, toolbarObservation(instruction)),
    })),
  );
  await db.insert(reviews).values(rows);
  return rows.map(({ id }) => id);
}
