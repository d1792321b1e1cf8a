import { join, sep } from "node:path";
import { InputError, range, sum } from "@tandem/core/common";
import type { InputOf } from "@tandem/core/experiments";
import { openDataset } from "@tandem/datasets";
import { ownTasksAmong, saveDataset } from "@tandem/db";
import { z } from "zod";
import { pack, packedSchema } from "../importing/pack.ts";
import { readIntoRuns } from "../importing/read.ts";
import { mergeRuns } from "../importing/runs.ts";
import { withTightHeap } from "../importing/tight-heap.ts";
import { Workspace } from "../importing/workspace.ts";
import { oneJob } from "./handler.ts";

const preparedSchema = packedSchema.extend({ origin: z.string(), protocol: z.string() });
type Prepared = z.infer<typeof preparedSchema>;

/** The shares of the progress bar at which reading and packing end. */
const READ = 0.65;
const PACKED = 0.95;

async function prepare(
  { entry = "", format }: InputOf<"importDataset">,
  workspace: Workspace,
  progress: (fraction: number) => void,
): Promise<Prepared> {
  const path = join(workspace.upload.files, entry);
  const source = await openDataset(path, { format });
  try {
    const { runs, steps } = await readIntoRuns(source, workspace, (done) => progress(READ * done));
    if (steps === 0) throw InputError.at(path, "holds no steps.");
    let merged = 0;
    const sorted = mergeRuns(
      range(runs).map((number) => workspace.runPath(number)),
      () => progress(READ + (PACKED - READ) * Math.min(1, merged++ / steps)),
    );
    const packed = await pack(sorted, workspace.blobs);
    const kept = sum(Object.values(packed.statistics).map((split) => split.steps));
    if (kept !== steps) throw new Error(`its scratch files hold ${kept} of ${steps} steps.`);
    const warnings = [...source.warnings(), ...packed.warnings];
    return { ...packed, warnings, origin: source.format, protocol: source.defaultProtocol };
  } finally {
    await source.close();
  }
}

export const importDataset = oneJob("importDataset", async (input, { store, progress }) => {
  const workspace = await Workspace.open(store.workspaces.open(input.workspace));
  // Messages name a file as its sender knows it, not by its place on the lab's disk.
  const { files } = workspace.upload;
  const shown = (text: string): string =>
    text.replaceAll(files + sep, "").replaceAll(files, "dataset");

  let prepared = await workspace.recall("prepared", preparedSchema);
  if (!prepared) {
    prepared = await withTightHeap(() => prepare(input, workspace, progress)).catch(
      (error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        throw new InputError(
          error.problems.map(({ field, message }) => ({
            field: shown(field),
            message: shown(message),
          })),
        );
      },
    );
    await workspace.remember("prepared", prepared);
  }
  await workspace.releaseBlobs(store.blobs, (done) => progress(PACKED + (1 - PACKED) * done));
  const warnings = prepared.warnings.map(shown);
  // Demonstrations name the tasks that they were recorded on, so they can be replayed.
  const tags = Object.values(prepared.statistics).flatMap(({ tags }) =>
    Object.keys(tags.task ?? {}),
  );
  const tasks = await ownTasksAmong(store.db, tags);
  const dataset = await saveDataset(store.db, { ...prepared, warnings, tasks });
  return { dataset, format: prepared.origin, warnings };
});
