import { existsSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { InputError, parseSettings, unknownValue } from "@tandem/core/common";
import { promptSettingsSchema, trainerFormatNames } from "@tandem/core/learning";
import { levels } from "@tandem/core/scoring";
import { z } from "zod";
import { withLab } from "../client/connect.ts";
import { type ExportOutcome, stepRows, trainerRows } from "../export/rows.ts";
import { fetchEpisodes, fetchScreenshot } from "../export/steps.ts";
import { watchInterruption } from "../system/interruption.ts";
import { print, say } from "../system/terminal.ts";

const optionsSchema = promptSettingsSchema.extend({
  format: z.enum(["tandem", ...trainerFormatNames]),
  split: z.string().optional(),
  level: z.enum(levels).default("high"),
  grpo: z.boolean().default(false),
  json: z.boolean().optional(),
});

const datasetSchema = z.object({ id: z.string(), splits: z.array(z.object({ name: z.string() })) });

/** A test split is never taken unasked, since an export is mostly trained on. */
function chooseSplit(names: string[], asked = "train"): string {
  if (names.includes(asked)) return asked;
  throw InputError.at("split", unknownValue("split", asked, names));
}

/** The file appears only when it is whole. */
async function writeRows(
  file: string,
  outcomes: AsyncIterable<ExportOutcome>,
): Promise<{ rows: number; skipped: Record<string, number> }> {
  const tally: { rows: number; skipped: Record<string, number> } = { rows: 0, skipped: {} };
  const draft = `${file}.partial`;
  const output = await open(draft, "w");
  try {
    for await (const outcome of outcomes) {
      if ("row" in outcome) {
        await output.writeFile(`${JSON.stringify(outcome.row)}\n`);
        tally.rows++;
      } else tally.skipped[outcome.skipped] = (tally.skipped[outcome.skipped] ?? 0) + 1;
    }
    if (tally.rows === 0) {
      const causes = Object.keys(tally.skipped).join("; ") || "the split is empty";
      throw InputError.at("dataset", `no step can be exported: ${causes}.`);
    }
    await rename(draft, file);
    return tally;
  } finally {
    await output.close();
    await rm(draft, { force: true });
  }
}

export async function exportDataset(name: string, path: string, given: object): Promise<void> {
  const { format, split, level, grpo, json, ...asking } = parseSettings(optionsSchema, given);
  const folder = resolve(path);
  const result = await withLab(watchInterruption(), async (client) => {
    const dataset = await client.get(`/datasets/${encodeURIComponent(name)}`, datasetSchema);
    const names = dataset.splits.map((each) => each.name);
    const chosen = chooseSplit(names, split);
    const file = join(folder, `${encodeURIComponent(chosen)}.jsonl`);
    if (existsSync(file)) throw InputError.at(file, "exists already. Choose another folder.");
    await mkdir(folder, { recursive: true });

    const to = { folder, screenshot: (hash: string) => fetchScreenshot(client, hash) };
    async function* outcomes(): AsyncGenerator<ExportOutcome> {
      for await (const episode of fetchEpisodes(client, dataset.id, chosen)) {
        if (format === "tandem") yield* stepRows(episode, to);
        else yield* trainerRows(episode, to, { format, asking, level, grpo });
      }
    }
    return { file, ...(await writeRows(file, outcomes())) };
  });
  for (const [cause, count] of Object.entries(result.skipped)) {
    say(`Warning: ${count} steps were left out: ${cause}.`);
  }
  print(json ? JSON.stringify(result) : `Wrote ${result.rows} rows to ${result.file}`);
}
