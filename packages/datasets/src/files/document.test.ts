import { gzipSync } from "node:zlib";
import { range, yamlLimits } from "@tandem/core/common";
import { describe, expect, it } from "vitest";
import { readDocument } from "./document.ts";
import { savings } from "./testing/savings.ts";
import { fileOf, folderOf } from "./testing/scratch.ts";

const experiment = { name: "café", seeds: [1, 2] };
const tenOf = (item: string): string => `[${range(10).map(() => item)}]`;

describe("readDocument", () => {
  it.each(savings)("reads YAML and JSON saved with %s", async (_, save) => {
    for (const text of [
      "name: café\nseeds:\n  - 1\n  - 2\n",
      JSON.stringify(experiment, null, "\t"),
    ]) {
      expect(await readDocument(await fileOf(save(text)))).toEqual(experiment);
    }
  });

  it("allows comments, trailing commas and an empty last document", async () => {
    const path = await fileOf('# A trial\n{"name": "café", "seeds": [1, 2,],}\n---\n');
    expect(await readDocument(path)).toEqual(experiment);
  });

  it("drops // comments from JSON, but not from an address", async () => {
    const address = { url: "http://shop.example/a" };
    const json = '// A trial\n{\n/* The\nshop */ "url": "http://shop.example/a" // here\n}';
    expect(await readDocument(await fileOf(json))).toEqual(address);
    expect(await readDocument(await fileOf("url: http://shop.example/a"))).toEqual(address);
  });

  it.each([
    ["a fault after a comment", '/* a\nb */ {"a": 1, // c\n"a": 2}', /run\.yaml:3: Map keys/],
    ["a repeated key", "a: 1\nb: 2\na: 3\n", /run\.yaml:3: Map keys must be unique/],
    ["a tab as indentation", "a:\n\tb: 1\n", /run\.yaml:2: Tabs/],
    ["a second document", "a: 1\n---\nb: 2\n", /run\.yaml:2: a second document/],
    ["an empty file", "# nothing\n", /run\.yaml: is empty/],
    ["Latin-1", Buffer.from("a: 1\nb: café\n", "latin1"), /run\.yaml:2: is not valid UTF-8/],
    ["an alias of itself", "a: &x [*x]", /:1: the alias \*x stands inside its own anchor/],
    [
      "aliases that multiply",
      `a: &a ${tenOf("1")}\nb: &b ${tenOf("*a")}\nc: &c ${tenOf("*b")}\nd: ${tenOf("*c")}`,
      /alias count/,
    ],
    ["deep brackets", "[".repeat(100_000), /:1: is nested deeper/],
    ["deep lists", `${"- ".repeat(100_000)}a\nb: 1`, /:1: is nested deeper/],
    [
      "too many keys",
      range(20_000)
        .map((key) => `k${key}: 1\n`)
        .join(""),
      /limit of 50000 tokens/,
    ],
    ["a large file", " ".repeat(yamlLimits.bytes + 1), /larger than the limit of 1 MiB/],
    ["a large file in gzip", gzipSync(" ".repeat(yamlLimits.bytes + 1)), /larger than the limit/],
  ])("refuses %s", async (_, contents, message) => {
    await expect(readDocument(await fileOf(contents, "run.yaml"))).rejects.toThrow(message);
  });

  it("names a path that is missing or a folder", async () => {
    const folder = await folderOf({});
    await expect(readDocument(`${folder}/run.yaml`)).rejects.toThrow(/run\.yaml: no such file/);
    await expect(readDocument(folder)).rejects.toThrow(/is a folder/);
  });
});
