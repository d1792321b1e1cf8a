import { open } from "node:fs/promises";
import { InputError, messageOf, sum } from "@tandem/core/common";
import type { AsyncBuffer } from "hyparquet";
import { describeBytes, expandsTooFar, limits } from "./limits.ts";
import type { Batches, ReadRecordsOptions } from "./record.ts";
import { expansionError } from "./streams.ts";
import type { TreeFile } from "./tree.ts";

export function isParquet(head: Buffer): boolean {
  return head.toString("latin1", 0, 4) === "PAR1";
}

/** Holds one row group in memory at a time. */
export async function* parquetRecords(
  source: TreeFile,
  { onProgress, unusedFields = [], namesOnly }: ReadRecordsOptions,
): Batches {
  // Loaded late, so that reading JSON does not wait for it.
  const { parquetMetadataAsync, parquetReadObjects, parquetSchema } = await import("hyparquet");
  const { name, size } = source;
  const handle = await open(await source.pathOnDisk());
  const file: AsyncBuffer = {
    byteLength: size,
    async slice(start, end = size) {
      if (start < 0 || end > size) throw new RangeError("an offset lies outside the file");
      const { buffer } = await handle.read(new Uint8Array(end - start), { position: start });
      return buffer.buffer;
    },
  };
  try {
    const metadata = await parquetMetadataAsync(file);
    const columns = parquetSchema(metadata)
      .children.map(({ element }) => element.name)
      .filter((column) => !unusedFields.includes(column));
    if (namesOnly) {
      yield [{ fields: Object.fromEntries(columns.map((column) => [column, null])), place: name }];
      return;
    }
    // Loaded late, because it compiles WebAssembly.
    const { compressors } = await import("hyparquet-compressors");
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const groupBytes = sum(
        group.columns
          .filter(({ meta_data }) => columns.includes(meta_data?.path_in_schema[0] ?? ""))
          .map(({ meta_data }) => Number(meta_data?.total_uncompressed_size)),
      );
      if (groupBytes > limits.rowGroupBytes) {
        const limit = describeBytes(limits.rowGroupBytes);
        throw InputError.at(name, `has a row group larger than the limit of ${limit}.`);
      }
      // Runs of one value take almost no space in the file, and a slot each in memory.
      const slots = sum(group.columns.map(({ meta_data }) => Number(meta_data?.num_values)));
      if (expandsTooFar(size, groupBytes + 8 * slots)) throw expansionError(name);

      const rowEnd = rowStart + Number(group.num_rows);
      const options = { file, metadata, columns, compressors, rowStart, rowEnd, utf8: false };
      for (const fields of await parquetReadObjects(options)) {
        rowStart++;
        onProgress?.(Math.round((size * rowStart) / Number(metadata.num_rows)));
        yield [{ fields, place: `${name}, row ${rowStart}` }];
      }
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw InputError.at(name, `is a broken or incomplete Parquet file (${messageOf(error)}).`);
  } finally {
    await handle.close();
  }
}
