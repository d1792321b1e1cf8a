import { join } from "node:path";
import { at, range, sum } from "@tandem/core/common";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { fileOf, folderOf, lines } from "./files/testing/scratch.ts";
import { inspectDataset, openDataset } from "./open-dataset.ts";
import { png, readAll, stepWith } from "./testing/reading.ts";

describe("a dataset", () => {
  it("reads the same from a folder and from a zip", async () => {
    const image = await png(4, 6);
    const files = {
      "set/b/steps.jsonl": Buffer.from(
        lines(stepWith({ index: 1, screen: { image: "..\\shots\\0.png" } })),
      ),
      "set/a.jsonl": Buffer.from(lines(stepWith())),
      "set/shots/0.png": image,
      "set/README.md": Buffer.from("Notes"),
      "__MACOSX/set/._a.jsonl": Buffer.from([0, 5, 22, 7]),
    };
    const folder = await readAll(await folderOf(files));
    expect(folder.steps.map(({ screen }) => screen)).toEqual([
      undefined,
      { width: 4, height: 6, image: "set/shots/0.png" },
    ]);
    expect(folder.images).toEqual([undefined, image]);
    expect(await readAll(await fileOf(zipSync(files), "upload"))).toEqual(folder);
  });

  it("gives sizes without images, reports progress, and can read a file again", async () => {
    const source = await openDataset(
      await folderOf({
        "a.jsonl": lines(
          stepWith({ screen: { image: "0.png" } }),
          stepWith({ index: 1, screen: { image: "1.png" } }),
        ),
        "b.jsonl": lines(stepWith({ episode: "e2" })),
        "0.png": await png(4, 6),
      }),
    );
    for await (const first of source.read(at(source.files, 0))) {
      expect(first).toEqual({
        step: stepWith({ screen: { width: 4, height: 6, image: "0.png" } }),
      });
      break;
    }
    for (const _ of range(2)) {
      const progress: number[] = [];
      const episodes: string[] = [];
      for await (const { step } of source.steps({ onProgress: (bytes) => progress.push(bytes) })) {
        episodes.push(step.episode);
      }
      expect(episodes).toEqual(["e1", "e1", "e2"]);
      expect(progress).toEqual([
        at(source.files, 0).size,
        sum(source.files.map(({ size }) => size)),
      ]);
    }
    expect(source.warnings()).toEqual([expect.stringMatching(/missing: 1 \(at .*a\.jsonl:2\)/)]);
    await source.close();
  });

  it("counts episodes whose steps lie apart", async () => {
    const steps = range(30_000).map((row) =>
      stepWith({ episode: row % 10_000, index: 2 - Math.floor(row / 10_000) }),
    );
    expect(await inspectDataset(await fileOf(lines(...steps)))).toEqual({
      format: "tandem",
      episodes: 10_000,
      steps: 30_000,
      warnings: [],
    });
  });

  it("names both places of a duplicate step", async () => {
    const others = range(10_000).map((index) => stepWith({ index }));
    const folder = await folderOf({
      "a.jsonl": lines(...others),
      "b.jsonl": `\n${lines(stepWith({ index: "2" }))}`,
    });
    await expect(inspectDataset(folder)).rejects.toThrow(
      /b\.jsonl:2: step 2 of episode "e1" is already at .*a\.jsonl:3/,
    );
  });

  it("warns of screenshots that are missing, not images, or of another size", async () => {
    const screens = [
      { image: "no.png" },
      { image: "no/no.png" },
      { image: "text.png" },
      { image: "0.png", width: 8, height: 12 },
    ];
    const { warnings } = await readAll(
      await folderOf({
        "a.jsonl": lines(...screens.map((screen, index) => stepWith({ index, screen }))),
        "text.png": "<svg/>",
        "0.png": await png(4, 6),
      }),
    );
    expect(warnings).toEqual([
      expect.stringMatching(/missing: 2 \(first at .*a\.jsonl:1\)/),
      expect.stringMatching(/not PNG, JPEG or WebP: 1/),
      expect.stringMatching(/differs in size.*: 1/),
    ]);
  });
});

describe("a step's split", () => {
  it.each([
    ["train.jsonl", "train"],
    ["shop_val-01.jsonl", "validation"],
    ["test_website_3.json", "test_website"],
    ["Test/part.jsonl", "test"],
    ["latest.jsonl", undefined],
    ["train-and-test.jsonl", undefined],
    ["my-test-runs/part.jsonl", undefined],
  ])("in %s is %s", async (path, split) => {
    const { steps } = await readAll(await folderOf({ [path]: lines(stepWith()) }));
    expect(steps.map((step) => step.split)).toEqual([split]);
  });

  it("comes from the data before the name", async () => {
    const { steps } = await readAll(
      await fileOf(lines(stepWith({ split: "Test" })), "train.jsonl"),
    );
    expect(at(steps, 0).split).toBe("test");
  });
});

describe("detection", () => {
  const grounding = lines({ instruction: "close", bbox: [50, 50, 10, 10], image: "a.png" });

  it("skips other files with a warning", async () => {
    const folder = await folderOf({
      "a.jsonl": lines(stepWith()),
      "ids.json": "[1, 2]",
      "info.json": "{}",
    });
    expect((await inspectDataset(folder)).warnings).toEqual([
      expect.stringMatching(/Files skipped.*: 2/),
    ]);
  });

  it("asks which of several formats is meant", async () => {
    const folder = await folderOf({ "a.jsonl": lines(stepWith()), "b.jsonl": grounding });
    await expect(inspectDataset(folder)).rejects.toThrow(
      /tandem \(a\.jsonl\), screenspot \(b\.jsonl\)/,
    );
    expect(await inspectDataset(folder, { format: "screenspot" })).toMatchObject({ steps: 1 });
  });

  it("does not skip a broken file", async () => {
    const folder = await folderOf({ "a.jsonl": lines(stepWith()), "b.jsonl": '{"episode"' });
    await expect(inspectDataset(folder)).rejects.toThrow(/b\.jsonl:1: broken JSON/);
  });

  it("says what is wrong when there is nothing to read", async () => {
    const folder = await folderOf({ "empty.txt": "", "other.txt": '{"a":1,"b":2}' });
    await expect(inspectDataset(folder)).rejects.toThrow(/holds no JSON, Parquet or TFRecord file/);
    await expect(inspectDataset(join(folder, "empty.txt"))).rejects.toThrow(/holds no records/);
    await expect(inspectDataset(join(folder, "other.txt"))).rejects.toThrow(
      /:1: no format has these fields \(a, b\)/,
    );
    await expect(inspectDataset(join(folder, "absent"))).rejects.toThrow(/no such file/);
    await expect(inspectDataset(folder, { format: "aitv" })).rejects.toThrow(/Did you mean "aitw"/);
  });
});
