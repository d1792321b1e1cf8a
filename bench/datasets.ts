import { readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { chunk, mean, Random, range } from "@tandem/core/common";
import type { Element, Step } from "@tandem/core/gui";
import { z } from "zod";
import { type Outcome, tandem } from "../tests/testing/command.ts";
import { startTestLab, type TestLab } from "../tests/testing/lab.ts";
import { descendantsOf } from "../tests/testing/processes.ts";
import { type Benchmark, median, rounded } from "./benchmark.ts";

/** A little over 2 GB, with 20 elements a screen. */
const IMPORT_ROWS = 1_000_000;
const PREDICTIONS = 100_000;
const STEPS_AN_EPISODE = 5;
const SCORING_ROUNDS = 5;
/** A prime. Stepping by it scatters each episode's rows over the whole file. */
const STRIDE = 7919;

const WORDS = "add back cart close filter home menu next open save search send share".split(" ");

const watched = { runner: /runner\/main\.ts/, webApp: /next-server/, command: /tandem\.js import/ };

/** Drawing every word afresh would take longer than importing the file. */
const PHRASES = range(10_000).map((number) => words(new Random("phrase", number), 5));

function words(random: Random, count: number): string {
  return range(count)
    .map(() => random.pick(WORDS))
    .join(" ");
}

function stepOf(number: number, elementCount: number): Step {
  const random = new Random("step", number);
  const elements = range(elementCount).map(
    (row): Element => ({
      id: String(row),
      role: "button",
      text: `${random.pick(PHRASES)} ${random.below(1e6)}`,
      box: [0, row * 100, 1000, row * 100 + 90],
    }),
  );
  const top = random.below(20) * 100;
  return {
    episode: `e${Math.floor(number / STEPS_AN_EPISODE)}`,
    index: number % STEPS_AN_EPISODE,
    instruction: words(random, 8),
    tags: { site: random.pick(WORDS) },
    screen: { width: 1080, height: 2400, elements },
    action: { type: "click", point: [500, top + 45] },
    target: { boxes: [[0, top, 1000, top + 90]] },
  };
}

async function generate(path: string, rows: number, rowOf: (row: number) => object): Promise<void> {
  function* batches(): Generator<string> {
    for (const batch of chunk(range(rows), 1000)) {
      yield batch.map((row) => `${JSON.stringify(rowOf((row * STRIDE) % rows))}\n`).join("");
    }
  }
  await writeFile(path, batches());
}

function outputOf<T>({ status, stdout, stderr }: Outcome, schema: z.ZodType<T>): T {
  if (status !== 0) throw new Error(stderr);
  return schema.parse(JSON.parse(stdout));
}

/** The most memory that each watched process has ever had, in MB, as Linux records it. */
async function notePeaks(peaks: Record<string, number>): Promise<void> {
  for (const { pid, command } of descendantsOf(process.pid)) {
    const [name] = Object.entries(watched).find(([, pattern]) => pattern.test(command)) ?? [];
    if (!name) continue;
    // It may have ended since it was listed.
    const status = await readFile(`/proc/${pid}/status`, "utf8").catch(() => "");
    const kibibytes = Number(status.match(/VmHWM:\s*(\d+)/)?.[1] ?? 0);
    peaks[name] = Math.max(peaks[name] ?? 0, Math.round((kibibytes * 1024) / 1e6));
  }
}

interface ImportFigures {
  rows: number;
  megabytes: number;
  /** The whole command: checking, uploading and importing. */
  commandSeconds: number;
  workerSeconds: number;
  peakMegabytes: Record<string, number>;
}

let rowsImported = 0;

async function timeImport(lab: TestLab, folder: string, rows: number): Promise<ImportFigures> {
  console.error(`Importing ${rows} rows…`);
  const path = join(folder, `${rows}.jsonl`);
  // Other steps each time, so that the lab has none of them already.
  const first = rowsImported;
  rowsImported += rows;
  await generate(path, rows, (row) => stepOf(first + row, 20));
  const peakMegabytes: Record<string, number> = {};
  const watching = setInterval(() => notePeaks(peakMegabytes), 1000);
  const start = performance.now();
  const env = { TANDEM_URL: lab.url, TANDEM_TOKEN: lab.token };
  const outcome = await tandem(["import", path, "--json"], { env });
  const commandSeconds = rounded((performance.now() - start) / 1000);
  clearInterval(watching);
  await notePeaks(peakMegabytes);

  const { id } = outputOf(outcome, z.object({ id: z.string(), steps: z.literal(rows) }));
  const headers = { Authorization: `Bearer ${lab.token}` };
  const run = await (await fetch(`${lab.url}/api/v1/imports/${id}`, { headers })).json();
  const times = z.object({ createdAt: z.coerce.date(), finishedAt: z.coerce.date() }).parse(run);
  const workerSeconds = rounded((times.finishedAt.getTime() - times.createdAt.getTime()) / 1000);
  const megabytes = Math.round((await stat(path)).size / 1e6);
  await rm(path);
  return { rows, megabytes, commandSeconds, workerSeconds, peakMegabytes };
}

/** The median seconds of the whole command, with its start and its output. */
async function timeScoring(folder: string, rows: number): Promise<number> {
  console.error(`Scoring ${rows} predictions…`);
  const [reference, predictions] = [join(folder, "steps.jsonl"), join(folder, "answers.jsonl")];
  await generate(reference, rows, (row) => stepOf(row, 0));
  await generate(predictions, rows, (row) => {
    const { episode, index } = stepOf(rows - 1 - row, 0);
    return { episode, index, action: { type: "click", point: [500, 45] } };
  });
  const seconds: number[] = [];
  for (const _ of range(SCORING_ROUNDS)) {
    const start = performance.now();
    const outcome = await tandem(["score", reference, predictions, "--protocol=tandem", "--json"]);
    seconds.push((performance.now() - start) / 1000);
    const counts = z.object({ steps: z.literal(rows), missing: z.literal(0) });
    outputOf(outcome, z.object({ counts }));
  }
  return rounded(median(seconds));
}

export const datasets: Benchmark = async ({ scale, folder }) => {
  if (process.platform !== "linux") throw new Error("Peak memory is read from Linux's /proc.");
  const predictions = Math.ceil(PREDICTIONS * scale);
  const scoring = { predictions, seconds: await timeScoring(folder, predictions) };

  const tenth = Math.ceil((IMPORT_ROWS * scale) / 10);
  const lab = await startTestLab({ DATABASE_URL: "" });
  try {
    // Starts the runner, whose loading would otherwise flatter the ratio.
    await timeImport(lab, folder, STEPS_AN_EPISODE);
    // On both sides of the long one, because a shared machine's speed drifts over minutes.
    const before = [await timeImport(lab, folder, tenth), await timeImport(lab, folder, tenth)];
    const large = await timeImport(lab, folder, 10 * tenth);
    const after = [await timeImport(lab, folder, tenth), await timeImport(lab, folder, tenth)];
    const ratio = (part: "commandSeconds" | "workerSeconds"): number =>
      rounded(large[part] / mean([...before, ...after].map((small) => small[part])));
    const tenTimesTheRows = {
      command: ratio("commandSeconds"),
      worker: ratio("workerSeconds"),
    };
    const targets = {
      "a file of 2 GB": large.megabytes >= 2000,
      "every process under 500 MB": Object.keys(watched).every(
        (name) => (large.peakMegabytes[name] ?? Number.POSITIVE_INFINITY) < 500,
      ),
      "at most twelve times as long": Math.max(...Object.values(tenTimesTheRows)) <= 12,
      "scoring in under 5 s": scoring.seconds < 5,
    };
    return {
      figures: { imports: [...before, large, ...after], tenTimesTheRows, scoring },
      misses: Object.entries(targets).flatMap(([target, isMet]) => (isMet ? [] : [target])),
    };
  } finally {
    await lab.stop();
  }
};
