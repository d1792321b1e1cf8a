export type Fields = Readonly<Record<string, unknown>>;

/** A JSON object, a Parquet row or a TFRecord example. */
export interface FileRecord {
  fields: Fields;
  /** For messages: `steps.jsonl:12`, or `shard.parquet, row 12`. */
  place: string;
}

/** Records come in batches, because waiting for each would take longer than parsing a small one. */
export type Batches = AsyncIterable<Iterable<FileRecord>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
