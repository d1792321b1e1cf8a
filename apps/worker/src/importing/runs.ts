import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { at } from "@tandem/core/common";
import type { Step } from "@tandem/core/gui";
import { byStep, type StepKey } from "@tandem/core/scoring";

// An external merge sort. A run is a file of JSON Lines, ordered by episode and index.

export interface StepLine extends StepKey {
  text: string;
}

export interface ParsedLine extends StepLine {
  step: Step;
}

const MOST_OPEN_RUNS = 128;
const WRITE_CHARACTERS = 2 ** 18;

export async function writeRun(
  path: string,
  lines: Iterable<StepLine> | AsyncIterable<StepLine>,
): Promise<void> {
  async function* batches(): AsyncGenerator<string> {
    let batch = "";
    for await (const { text } of lines) {
      batch += `${text}\n`;
      if (batch.length < WRITE_CHARACTERS) continue;
      yield batch;
      batch = "";
    }
    yield batch;
  }
  await writeFile(path, batches());
}

/** Not `readline`, which reads a thousand lines ahead however long they are. */
async function* readRun(path: string): AsyncGenerator<ParsedLine> {
  let unfinished = "";
  for await (const piece of createReadStream(path, "utf8")) {
    const texts = String(piece).split("\n");
    texts[0] = unfinished + texts[0];
    unfinished = texts.pop() ?? "";
    for (const text of texts) {
      const step: Step = JSON.parse(text);
      yield { episode: step.episode, index: step.index, text, step };
    }
  }
}

/** Every line of these runs, in order. `onLine` also sees the lines of any passes before the last. */
export async function* mergeRuns(
  paths: readonly string[],
  onLine: () => void,
  mostOpen = MOST_OPEN_RUNS,
): AsyncGenerator<ParsedLine> {
  const left = [...paths];
  while (left.length > mostOpen) {
    // No more than it takes, so that one run too many does not cost a pass over all of them.
    const group = left.splice(0, Math.min(mostOpen, left.length - mostOpen + 1));
    const path = `${group[0]}-merged`;
    await writeRun(path, mergeRuns(group, onLine, mostOpen));
    left.push(path);
  }

  const runs = left.map(readRun);
  /** Each run's next line, the first last. */
  const heads: { line: ParsedLine; run: AsyncGenerator<ParsedLine> }[] = [];
  async function advance(run: AsyncGenerator<ParsedLine>): Promise<void> {
    const next = await run.next();
    if (next.done) return;
    let [low, high] = [0, heads.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (byStep(at(heads, middle).line, next.value) > 0) low = middle + 1;
      else high = middle;
    }
    heads.splice(low, 0, { line: next.value, run });
  }
  try {
    for (const run of runs) await advance(run);
    for (let head = heads.pop(); head; head = heads.pop()) {
      onLine();
      yield head.line;
      await advance(head.run);
    }
  } finally {
    await Promise.all(runs.map((run) => run.return(undefined)));
  }
}
