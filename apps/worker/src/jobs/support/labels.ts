import { type Judge, type Label, labelSchema } from "@tandem/core/agents";
import type { JudgeSpec, View } from "@tandem/core/experiments";
import { ReplayJudge, referenceJudge } from "@tandem/core/learning";
import { type BlobStore, getDataset, getLines, putLines, traitsOf } from "@tandem/db";
import { endpointJudge } from "../../models/endpoint/backend.ts";
import type { JobContext } from "../handler.ts";
import { onDisposableSites } from "./own-site.ts";

export async function readLabels(blobs: BlobStore, hashes: readonly string[]): Promise<Label[]> {
  return (await Promise.all(hashes.map((hash) => getLines(blobs, hash, labelSchema)))).flat();
}

/** No blob for no labels, so that stages whose labels are the same have the same input. */
export async function writeLabels(blobs: BlobStore, labels: readonly Label[]): Promise<string[]> {
  return labels.length === 0 ? [] : [await putLines(blobs, labels)];
}

/** The replay judge plays the tasks that its steps were recorded on. */
export async function tasksOfJudge(
  { judge, data }: { judge: JudgeSpec | null; data: View },
  { store }: Pick<JobContext, "store">,
): Promise<string[] | null> {
  if (judge?.kind !== "replay") return null;
  return (await getDataset(store.db, data.selection.dataset)).tasks;
}

export async function openJudge(spec: JudgeSpec, { store, runner }: JobContext): Promise<Judge> {
  if (spec.kind === "reference") return referenceJudge(spec.protocol);
  if (spec.kind === "replay") {
    const { looks } = await traitsOf(store.db, spec.agent);
    return new ReplayJudge(
      onDisposableSites(store.db, await runner.environment({ screenshots: looks })),
      await runner.agent(spec.agent),
      spec,
    );
  }
  return endpointJudge(runner, spec.model);
}
