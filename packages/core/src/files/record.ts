import { type Fields, isFields } from "../common/index.ts";

export { type Fields, isFields };

/** A JSON object, a Parquet row or a TFRecord example. */
export interface FileRecord {
  fields: Fields;
  /** For messages: `steps.jsonl:12`, or `shard.parquet, row 12`. */
  place: string;
}

/** Records come in batches, because waiting for each would take longer than parsing a small one. */
export type Batches = AsyncIterable<Iterable<FileRecord>>;
