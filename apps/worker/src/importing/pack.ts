import { createHash } from "node:crypto";
import { groupBy, InputError, sum } from "@tandem/core/common";
import {
  addStatistics,
  type DatasetStatistics,
  datasetStatisticsSchema,
  manifestSchema,
  type Shard,
  statisticsOf,
  UNSPLIT,
} from "@tandem/core/experiments";
import { describeStep } from "@tandem/core/scoring";
import { type BlobStore, ID_LENGTH, putText } from "@tandem/db";
import { z } from "zod";
import type { ParsedLine } from "./runs.ts";

export const packedSchema = z.object({
  id: z.string(),
  manifest: manifestSchema,
  statistics: z.record(z.string(), datasetStatisticsSchema),
  warnings: z.array(z.string()),
});
export type Packed = z.infer<typeof packedSchema>;

/** A shard ends with the episode that takes it past either. */
const SHARD = { steps: 256, characters: 2 * 2 ** 20 };
/** See docs/reference/datasets.md. An episode is held whole, and so is one shard of every split. */
const MOST = { episodeSteps: 10_000, episodeMebibytes: 64, splits: 32, tags: 1000 };

class SplitWriter {
  readonly shards: Shard[] = [];
  statistics: DatasetStatistics = addStatistics([]);
  private lines: ParsedLine[] = [];
  private characters = 0;

  constructor(private readonly blobs: BlobStore) {}

  async add(episode: readonly ParsedLine[]): Promise<void> {
    this.lines.push(...episode);
    this.characters += sum(episode.map(({ text }) => text.length));
    if (this.lines.length >= SHARD.steps || this.characters >= SHARD.characters) await this.flush();
  }

  async flush(): Promise<void> {
    const { lines } = this;
    if (lines.length === 0) return;
    this.lines = [];
    this.characters = 0;
    const own = statisticsOf(lines.map(({ step }) => step));
    const blob = await putText(this.blobs, lines.map(({ text }) => `${text}\n`).join(""));
    this.shards.push({ blob, episodes: own.episodes, steps: own.steps });
    this.statistics = addStatistics([this.statistics, own]);
    if (Object.keys(this.statistics.tags).length > MOST.tags) {
      throw InputError.at("tags", `a split has more than the limit of ${MOST.tags} tag names.`);
    }
  }
}

async function* episodesOf(sorted: AsyncIterable<ParsedLine>): AsyncGenerator<ParsedLine[]> {
  let episode: ParsedLine[] = [];
  let characters = 0;
  for await (const line of sorted) {
    const previous = episode.at(-1);
    if (previous && previous.episode !== line.episode) {
      yield episode;
      episode = [];
      characters = 0;
    } else if (previous?.index === line.index) {
      throw InputError.at(describeStep(line), "appears twice. Keep one of them.");
    }
    episode.push(line);
    characters += line.text.length;
    if (episode.length > MOST.episodeSteps || characters > MOST.episodeMebibytes * 2 ** 20) {
      const limit = `${MOST.episodeSteps} steps or ${MOST.episodeMebibytes} MiB`;
      throw InputError.at(describeStep(line), `its episode passes the limit of ${limit}.`);
    }
  }
  if (episode.length > 0) yield episode;
}

/** Cuts sorted steps into shards. The id hashes their text, so compression has no say in it. */
export async function pack(sorted: AsyncIterable<ParsedLine>, blobs: BlobStore): Promise<Packed> {
  const hash = createHash("sha256");
  const writers = new Map<string, SplitWriter>();
  const divided = { count: 0, first: "" };
  for await (const episode of episodesOf(sorted)) {
    for (const { text } of episode) hash.update(text);
    const parts = groupBy(episode, ({ step }) => step.split ?? UNSPLIT);
    if (parts.size > 1 && divided.count++ === 0) divided.first = episode[0]?.episode ?? "";
    for (const [split, lines] of parts) {
      const writer = writers.get(split) ?? new SplitWriter(blobs);
      if (writers.set(split, writer).size > MOST.splits) {
        throw InputError.at("split", `there are more than the limit of ${MOST.splits} splits.`);
      }
      await writer.add(lines);
    }
  }

  const splits = [...writers].sort(([a], [b]) => (a < b ? -1 : 1));
  for (const [, writer] of splits) await writer.flush();
  const warning = `Episodes with steps in several splits, whose histories are cut there: ${divided.count} (first ${JSON.stringify(divided.first)})`;
  return {
    id: hash.digest("hex").slice(0, ID_LENGTH),
    manifest: { splits: Object.fromEntries(splits.map(([name, { shards }]) => [name, shards])) },
    statistics: Object.fromEntries(splits.map(([name, { statistics }]) => [name, statistics])),
    warnings: divided.count > 0 ? [warning] : [],
  };
}
