import { sum } from "@tandem/core/common";
import { UNSPLIT } from "@tandem/core/experiments";
import { byStep } from "@tandem/core/scoring";
import { type DatasetSource, warningTallySchema } from "@tandem/datasets";
import { canonicalJson } from "@tandem/db";
import { z } from "zod";
import { type StepLine, writeRun } from "./runs.ts";
import type { Workspace } from "./workspace.ts";

/** How far the runs on disk reach. */
const importPositionSchema = z.object({
  runs: z.number(),
  steps: z.number(),
  warnings: warningTallySchema,
  /** Files that are wholly in the runs. */
  files: z.number(),
  /** Steps of the next file that are in the runs. */
  skip: z.number(),
});
export type ImportPosition = z.infer<typeof importPositionSchema>;

/** A run ends at this much memory, or after this long where screenshots make reading slow. */
const RUN_BYTES = 16 * 2 ** 20;
const RUN_MS = 15_000;
const LINE_OVERHEAD_BYTES = 100;

/** Writes a source's steps as sorted runs, and its screenshots as blobs, from where it last stopped. */
export async function readIntoRuns(
  source: DatasetSource,
  workspace: Workspace,
  progress: (fraction: number) => void,
  runBytes = RUN_BYTES,
): Promise<ImportPosition> {
  const start = { runs: 0, steps: 0, files: 0, warnings: source.warningTally(), skip: 0 };
  const reached = (await workspace.recall("read", importPositionSchema)) ?? start;
  source.restoreWarnings(reached.warnings);

  let run = { lines: [] as StepLine[], bytes: 0, since: performance.now() };
  async function endRun(): Promise<void> {
    await writeRun(workspace.runPath(reached.runs++), run.lines.sort(byStep));
    reached.warnings = source.warningTally();
    await workspace.remember("read", reached);
    run = { lines: [], bytes: 0, since: performance.now() };
  }

  const sizes = source.files.map(({ size }) => size);
  const total = sum(sizes);
  let done = sum(sizes.slice(0, reached.files));
  for (const file of source.files.slice(reached.files)) {
    let position = 0;
    const onProgress = (bytes: number): void => {
      position = bytes;
      progress((done + position) / total);
    };
    const options = { images: true, skip: reached.skip, onProgress };
    for await (const { step, image } of source.read(file, options)) {
      onProgress(position);
      const screen = image
        ? { ...step.screen, image: await workspace.blobs.put(image) }
        : step.screen;
      const text = canonicalJson({ ...step, split: step.split ?? UNSPLIT, screen });
      run.lines.push({ episode: step.episode, index: step.index, text });
      run.bytes += text.length + LINE_OVERHEAD_BYTES;
      reached.steps++;
      reached.skip++;
      if (run.bytes >= runBytes || performance.now() - run.since >= RUN_MS) await endRun();
    }
    done += file.size;
    Object.assign(reached, { files: reached.files + 1, skip: 0 });
  }
  await endRun();
  return reached;
}
