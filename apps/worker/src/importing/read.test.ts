import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Random, range } from "@tandem/core/common";
import { openDataset } from "@tandem/datasets";
import { Upload } from "@tandem/db";
import { expect, it, onTestFinished, vi } from "vitest";
import { lines } from "../../../../tests/recipes/testing/datasets.ts";
import { pack } from "./pack.ts";
import { readIntoRuns } from "./read.ts";
import { mergeRuns } from "./runs.ts";
import { Workspace } from "./workspace.ts";

const RUN_BYTES = 1000;
const steps = new Random("rows").shuffled(
  range(90).map((number) => ({
    episode: `e${number % 30}`,
    index: Math.floor(number / 30),
    instruction: "",
    action: { type: "back" },
  })),
);
const thirds = [steps.slice(0, 30), steps.slice(30, 60), steps.slice(60)];

async function workspaceOf(files) {
  const upload = new Upload(await mkdtemp(join(tmpdir(), "tandem-import-")));
  onTestFinished(() => rm(upload.folder, { recursive: true }));
  for (const [number, rows] of files.entries()) {
    await upload.receive({ path: `${number}.jsonl`, offset: 0 }, [Buffer.from(lines(rows))]);
  }
  return Workspace.open(upload);
}

/** One attempt, which dies as it comes to the step after `mostSteps`. */
async function attempt(workspace, { mostSteps = Number.POSITIVE_INFINITY, runBytes, mostOpen }) {
  const source = await openDataset(workspace.upload.files);
  const read = source.read.bind(source);
  let given = 0;
  vi.spyOn(source, "read").mockImplementation(async function* (...parameters) {
    for await (const step of read(...parameters)) {
      if (++given > mostSteps) throw new Error("Killed");
      yield step;
    }
  });
  const { runs } = await readIntoRuns(source, workspace, () => {}, runBytes);
  const paths = range(runs).map((number) => workspace.runPath(number));
  const packed = await pack(
    mergeRuns(paths, () => {}, mostOpen),
    workspace.blobs,
  );
  return { packed, given, warnings: source.warnings() };
}

it("makes the same dataset from many runs, merged in several passes, as from one", async () => {
  const many = await attempt(await workspaceOf(thirds), { runBytes: RUN_BYTES, mostOpen: 3 });
  expect(many.packed).toEqual((await attempt(await workspaceOf([steps]), {})).packed);
  expect(many.packed.statistics.all).toMatchObject({ episodes: 30, steps: 90 });
});

it.each([30, 47, 89])("goes on from its last run when killed after step %i", async (mostSteps) => {
  const workspace = await workspaceOf(thirds);
  await expect(attempt(workspace, { mostSteps, runBytes: RUN_BYTES })).rejects.toThrow("Killed");
  const resumed = await attempt(workspace, { runBytes: RUN_BYTES });
  expect(resumed.packed).toEqual((await attempt(await workspaceOf(thirds), {})).packed);
  expect(resumed.given).toBeLessThan(90 - mostSteps + 7);
  expect(resumed.warnings).toEqual([expect.stringMatching(/empty instruction: 90 .*0.jsonl:1\)/)]);
});

it("finds a step that repeats one from before the kill", async () => {
  const workspace = await workspaceOf([...thirds, [steps[0]]]);
  await expect(attempt(workspace, { mostSteps: 70, runBytes: RUN_BYTES })).rejects.toThrow(
    "Killed",
  );
  await expect(attempt(workspace, {})).rejects.toThrow("appears twice");
});

it("warns of an episode that lies in two splits", async () => {
  const rows = ["train", "test"].map((split, index) => ({ ...steps[0], index, split }));
  const { packed } = await attempt(await workspaceOf([rows]), {});
  expect(packed.warnings).toEqual([expect.stringContaining("several splits")]);
});
