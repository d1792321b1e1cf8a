import type { Fields } from "@tandem/core/common";

/** A JSON object, a Parquet row or a TFRecord example. */
export interface FileRecord {
  fields: Fields;
  /** For messages: `steps.jsonl:12`, or `shard.parquet, row 12`. */
  place: string;
}

/** Records come in batches, because waiting for each would take longer than parsing a small one. */
export type Batches = AsyncIterable<Iterable<FileRecord>>;

export interface ReadRecordsOptions {
  /** Called with the number of the file's bytes read so far. */
  onProgress?: (bytes: number) => void;
  /** Parquet skips these columns. */
  unusedFields?: readonly string[];
  /** Parquet then reads no rows, and gives one record of nulls. */
  namesOnly?: boolean;
}
