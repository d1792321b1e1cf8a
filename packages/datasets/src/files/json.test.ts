import { Readable } from "node:stream";
import { chunk, range } from "@tandem/core/common";
import { describe, expect, it } from "vitest";
import { jsonRecords, parseJsonRecords } from "./json.ts";
import { limits } from "./limits.ts";
import type { FileRecord } from "./record.ts";

async function readChunks(chunks: Iterable<Buffer>): Promise<FileRecord[]> {
  const records: FileRecord[] = [];
  for await (const batch of jsonRecords(Readable.from(chunks), "f")) records.push(...batch);
  return records;
}

describe("JSON records", () => {
  it.each(["utf8", "utf16le"] as const)("are the same wherever %s chunks end", async (encoding) => {
    const rows = [{ a: '}"{\\', b: [[], {}] }, { c: "\uFEFFé😀\\\\", d: "" }, {}];
    const bytes = Buffer.from(`\uFEFF${JSON.stringify(rows, null, 1)}`, encoding);
    for (const size of range(9, 1)) {
      const records = await readChunks(chunk([...bytes], size).map((part) => Buffer.from(part)));
      expect(records.map(({ fields }) => fields)).toEqual(rows);
      expect(records.map(({ place }) => place)).toEqual(["f:2", "f:9", "f:13"]);
    }
  });

  it("may come from files that were joined, each with its byte-order mark", () => {
    expect(parseJsonRecords('\uFEFF[{"a":1}]\n\uFEFF{"a":2}{"a":3}', "f")).toHaveLength(3);
  });

  it("keep their lines when a file turns from one on each line to other layouts", () => {
    const records = parseJsonRecords('{"a":1}\r\n\n{"a":2} {"a":3}\n{\n"a":4}\n{"a":5}\n', "f");
    expect(records).toEqual(
      [1, 3, 3, 4, 6].map((line, index) => ({ fields: { a: index + 1 }, place: `f:${line}` })),
    );
  });

  it.each(["", "\n"])("may nest up to the limit, and no deeper (%#)", (ending) => {
    const nested = (levels: number): string =>
      `${'{"a":'.repeat(levels)}1${"}".repeat(levels)}${ending}`;
    expect(parseJsonRecords(nested(limits.nesting), "f")).toHaveLength(1);
    expect(() => parseJsonRecords(nested(limits.nesting + 1), "f")).toThrow("nested deeper");
  });

  it("keep every digit of a long id, and leave text alone", () => {
    const [record] = parseJsonRecords(
      '{"episode_id": 12172380859428428757, "a": "\\"id\\": 12172380859428428757}"}',
      "f",
    );
    expect(record?.fields).toEqual({
      episode_id: "12172380859428428757",
      a: '"id": 12172380859428428757}',
    });
  });

  it.each([
    ['{}\n{"a":1\n{"a":2}\n', /^f:2: broken JSON: a closing bracket or a comma is missing/],
    ['{}\n{"a":"b\n{}', /^f:2: broken JSON: unexpected end of the line/],
    ['{}\n{"a":', /^f:2: broken JSON: the file ends inside this record/],
    ["[\n{},\n{}", /^f:1: broken JSON: the file ends before this list is closed/],
    ['[{\n"a": 1,\n"b": NaN\n}]', /^f:3: broken JSON: unexpected `NaN`/],
    ['{"a": [1,\n]}', /^f:2: broken JSON: unexpected `]`/],
    ['{"a": "\\q"}', /^f:1: broken JSON: unexpected `q/],
    ['{"a": tru}', /^f:1: broken JSON: unexpected `}`/],
    ["{}\nepisode,index\n", /^f:2: expected a JSON object, but found `episode,index`/],
    [`{"a":${"[".repeat(100_000)}`, /^f:1: this record is nested deeper than the limit/],
  ])("name the line and the cause of a fault (%#)", (text, message) => {
    expect(() => parseJsonRecords(text, "f")).toThrow(message);
  });

  it("name the line of a byte that is not UTF-8", async () => {
    const bytes = Buffer.from('{}\n{\n"a":"é"}', "latin1");
    await expect(readChunks([bytes])).rejects.toThrow(/^f:3: is not valid UTF-8/);
  });

  it("stop at a record past the limit", async () => {
    const filler = Buffer.alloc(2 ** 20, "a");
    const chunks = [
      Buffer.from('{"a":"'),
      ...range(limits.recordBytes / filler.length).map(() => filler),
    ];
    await expect(readChunks(chunks)).rejects.toThrow(/^f:1: this record is larger than the limit/);
  });
});
