import { jsonRecords } from "./json.ts";
import { isParquet, parquetRecords } from "./parquet.ts";
import type { Batches, FileRecord, ReadRecordsOptions } from "./record.ts";
import { counted, decompressed, peek } from "./streams.ts";
import { isTfRecord, TFRECORD_HEADER_BYTES, tfRecords } from "./tfrecord.ts";
import { readHead, type TreeFile } from "./tree.ts";

/** Streams Parquet, TFRecord or JSON, the last two perhaps gzipped. The contents tell which. */
export async function readRecords(
  file: TreeFile,
  options: ReadRecordsOptions = {},
): Promise<Batches> {
  if (file.size > 0 && isParquet(await readHead(file, 4))) return parquetRecords(file, options);
  const raw = counted(file.stream(), (bytes) => options.onProgress?.(bytes));
  const [head, chunks] = await peek(decompressed(raw, file.name), TFRECORD_HEADER_BYTES);
  return isTfRecord(head) ? tfRecords(chunks, file.name) : jsonRecords(chunks, file.name);
}

export async function firstRecord(file: TreeFile): Promise<FileRecord | undefined> {
  for await (const [record] of await readRecords(file, { namesOnly: true })) {
    if (record) return record;
  }
  return undefined;
}
