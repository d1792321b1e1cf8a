import { readFile, symlink, truncate } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { type Zippable, zipSync } from "fflate";
import { parquetMetadata } from "hyparquet";
import { describe, expect, it } from "vitest";
import { limits } from "./files/limits.ts";
import { fileOf, folderOf, lines } from "./files/testing/scratch.ts";
import { inspectDataset } from "./open-dataset.ts";
import { fixture, png, readAll, stepWith } from "./testing/reading.ts";

const steps = Buffer.from(lines(stepWith()));
const showing = (image: string): string => lines(stepWith({ screen: { image } }));

async function inspectBytes(bytes: Uint8Array): Promise<unknown> {
  return inspectDataset(await fileOf(bytes, "upload"));
}

/** Thrift's compact form of 64-bit fields that follow one another. */
function thriftNumbers(...values: bigint[]): Buffer {
  const varint = (value: bigint): number[] =>
    value < 128n ? [Number(value)] : [Number(value % 128n) + 128, ...varint(value / 128n)];
  return Buffer.from(values.flatMap((value) => [0x16, ...varint(2n * value)]));
}

/** The Parquet fixture, with a footer that states other sizes for its first column. */
async function parquetStating(values: number, bytes: number): Promise<Buffer> {
  const file = await readFile(fixture("screenspot.parquet"));
  const { row_groups, metadata_length } = parquetMetadata(new Uint8Array(file).buffer);
  const column = row_groups[0]?.columns[0]?.meta_data;
  if (!column) throw new Error("The fixture has no column");
  const stated = thriftNumbers(column.num_values, column.total_uncompressed_size);
  const restated = thriftNumbers(BigInt(values), BigInt(bytes));
  const start = file.indexOf(stated, file.length - 8 - metadata_length);
  const parts = [file.subarray(0, start), restated, file.subarray(start + stated.length)];
  const changed = Buffer.concat(parts);
  changed.writeUInt32LE(metadata_length + restated.length - stated.length, changed.length - 8);
  return changed;
}

/** Only the 64-bit end record of an archive can count past 65,535. */
function zipStating(entries: number): Buffer {
  const archive = zipSync({ "a.jsonl": steps });
  const end = archive.length - 22;
  const record = Buffer.alloc(56 + 20);
  record.write("PK\x06\x06");
  record.writeBigUInt64LE(BigInt(entries), 32);
  record.write("PK\x06\x07", 56);
  record.writeBigUInt64LE(BigInt(end), 56 + 8);
  return Buffer.concat([archive.subarray(0, end), record, archive.subarray(end)]);
}

describe("a path in a dataset", () => {
  it.each([
    "../out.png",
    "..\\out.png",
    "a/../../out.png",
    "/out.png",
    "C:\\out.png",
    "file:///out.png",
  ])("may not be %s", async (image) => {
    const folder = await folderOf({ "set/a.jsonl": showing(image), "out.png": await png(2, 2) });
    await expect(readAll(join(folder, "set"))).rejects.toThrow(
      /a\.jsonl:1: the image path .* stay inside/,
    );
  });

  it("is looked for only inside the folder when it is a publisher's own", async () => {
    const outside = await fileOf(await png(2, 2), "out.png");
    const rows = [outside, "../out.png"].map((image, id) => ({
      id,
      image,
      instruction: "a",
      bbox: [9, 9, 2, 2],
    }));
    const folder = await folderOf({ "set/a.jsonl": lines(...rows), "out.png": await png(2, 2) });
    expect((await readAll(join(folder, "set"))).images).toEqual([undefined, undefined]);
  });

  it.each([
    ["an image", "0.png", "../out/0.png", "0.png"],
    ["a folder", "shots", "../out", "shots/0.png"],
    ["a data file", "b.jsonl", "../out/b.jsonl", "none.png"],
  ])("may not leave through a link to %s", async (_, link, target, image) => {
    const folder = await folderOf({
      "set/a.jsonl": showing(image),
      "out/0.png": await png(2, 2),
      "out/b.jsonl": steps,
    });
    await symlink(target, join(folder, "set", link));
    await expect(readAll(join(folder, "set"))).rejects.toThrow(/is a link that leads outside/);
  });

  it("may be a link that stays inside", async () => {
    const image = await png(2, 2);
    const folder = await folderOf({ "a.jsonl": showing("0.png"), "store/1": image });
    await symlink("store/1", join(folder, "0.png"));
    expect((await readAll(folder)).images).toEqual([image]);
  });
});

describe("an archive", () => {
  it.each<[string, Zippable, RegExp]>([
    ["climbs out", { "../a.jsonl": steps }, /invalid relative path/],
    ["climbs out by backslashes", { "..\\a.jsonl": steps }, /invalid relative path/],
    ["is absolute", { "/a.jsonl": steps }, /absolute path/],
    ["is a link", { "a.jsonl": [steps, { os: 3, attrs: 0o120777 << 16 }] }, /symbolic link/],
    ["comes twice", { "a.jsonl": steps, "./a.jsonl": steps }, /twice/],
  ])("is refused when an entry %s", async (_, entries, message) => {
    await expect(inspectBytes(zipSync(entries))).rejects.toThrow(message);
  });

  it("is refused when damaged or cut short", async () => {
    const archive = Buffer.from(zipSync({ "a.jsonl": steps }, { level: 0 }));
    await expect(inspectBytes(archive.subarray(0, -30))).rejects.toThrow(/cannot be read as a zip/);
    archive.write("No", archive.indexOf("Go back"));
    await expect(inspectBytes(archive)).rejects.toThrow(/a\.jsonl: is damaged/);
  });

  it("may hold Parquet", async () => {
    const archive = zipSync({ "a.parquet": await readFile(fixture("screenspot.parquet")) });
    expect(await inspectBytes(archive)).toMatchObject({ format: "screenspot", steps: 1 });
  });
});

describe("limits", () => {
  it("refuse a zip or a gzip file that expands too far", async () => {
    const blank = Buffer.alloc(limits.freeExpansionBytes * 1.1, " ");
    await expect(inspectBytes(gzipSync(blank))).rejects.toThrow(/expands to more than/);

    const archive = Buffer.from(zipSync({ "a.jsonl": steps }));
    const statedSizeAt = archive.indexOf("PK\x01\x02") + 24;
    archive.writeUInt32LE(blank.length, statedSizeAt);
    await expect(inspectBytes(archive)).rejects.toThrow(/expands to more than/);
  });

  it("refuse an archive of too many entries by its count", async () => {
    await expect(inspectBytes(zipStating(limits.entries + 1))).rejects.toThrow(
      /more than the limit of 1000000 files and folders/,
    );
  });

  it.each([
    ["is too large", 1, limits.rowGroupBytes + 1, /row group larger than the limit of 2048 MiB/],
    ["expands too far in bytes", 1, limits.freeExpansionBytes + 1, /expands to more than/],
    ["expands too far in values", limits.freeExpansionBytes, 100, /expands to more than/],
  ])("refuse a Parquet row group that %s", async (_, values, bytes, message) => {
    await expect(inspectBytes(await parquetStating(values, bytes))).rejects.toThrow(message);
  });

  it("refuse an image file of too many bytes by its size", async () => {
    const folder = await folderOf({ "a.jsonl": showing("0.png"), "0.png": await png(2, 2) });
    await truncate(join(folder, "0.png"), limits.imageBytes + 1);
    await expect(inspectDataset(folder)).rejects.toThrow(
      /a\.jsonl:1 \(0\.png\): is larger than the limit of 128 MiB/,
    );
  });

  it("refuse an image of too many pixels by its header", async () => {
    const image = await png(2, 2);
    image.writeUInt32BE(50_000, 16);
    image.writeUInt32BE(50_000, 20);
    const folder = await folderOf({ "a.jsonl": showing("0.png"), "0.png": image });
    await expect(inspectDataset(folder)).rejects.toThrow(
      /a\.jsonl:1 \(0\.png\): an image of 50000x50000/,
    );
  });
});

describe("an incomplete or damaged download", () => {
  it("is refused as gzip, TFRecord or Parquet", async () => {
    const compressed = await readFile(fixture("google_apps-00000-of-00001"));
    await expect(inspectBytes(compressed.subarray(0, -20))).rejects.toThrow(/incomplete gzip file/);

    const records = gunzipSync(compressed);
    await expect(inspectBytes(records.subarray(0, -20))).rejects.toThrow(
      /record 3: the file ends inside/,
    );
    records.write("shut", records.lastIndexOf("Open"));
    await expect(inspectBytes(records)).rejects.toThrow(/record 3: is damaged/);

    const parquet = await readFile(fixture("screenspot.parquet"));
    await expect(inspectBytes(parquet.subarray(0, -20))).rejects.toThrow(/incomplete Parquet file/);
  });
});
