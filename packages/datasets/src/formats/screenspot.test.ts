import { range } from "@tandem/core/common";
import { describe, expect, it } from "vitest";
import { fileOf, folderOf, lines } from "../files/testing/scratch.ts";
import type { FormatName } from "../formats.ts";
import { fixture, png, readAll } from "../testing/reading.ts";

const eitherWay = [10, 10, 30, 20];
const asSize = [10, 10, 40, 30];

function rows(boxes: number[][], fields: object = {}): string {
  return lines(
    ...boxes.map((bbox, row) => ({
      img_filename: "a.png",
      instruction: `tap ${row}`,
      bbox,
      ...fields,
    })),
  );
}

async function firstBox(path: string, format?: FormatName): Promise<unknown> {
  return (await readAll(path, format)).steps[0]?.target?.boxes?.[0];
}

describe("ScreenSpot", () => {
  it("reads every box as a size when some cannot be corners", async () => {
    expect(await firstBox(await fileOf(rows([eitherWay, [50, 50, 10, 10]])))).toEqual(asSize);
  });

  it("reads every box as corners when some would leave the screen", async () => {
    const boxes = [eitherWay, [80, 80, 90, 90]];
    expect(await firstBox(await fileOf(rows(boxes, { img_size: [100, 100] })))).toEqual(eitherWay);
    expect(
      await firstBox(await folderOf({ "a.json": rows(boxes), "a.png": await png(100, 100) })),
    ).toEqual(eitherWay);
  });

  it("asks when both readings fit, and takes the answer", async () => {
    const path = await fileOf(rows([eitherWay]));
    await expect(readAll(path)).rejects.toThrow(/two ways.*--format screenspot-xywh/);
    expect(await firstBox(path, "screenspot-xywh")).toEqual(asSize);
    expect(await firstBox(path, "screenspot-xyxy")).toEqual(eitherWay);
  });

  it("does not let one faulty row decide for a hundred", async () => {
    const path = await fileOf(rows([...range(100).map(() => eitherWay), [50, 50, 10, 10]]));
    await expect(readAll(path)).rejects.toThrow(/two ways/);
    await expect(readAll(path, "screenspot-xyxy")).rejects.toThrow(
      /:101: bbox: .* ends before it starts/,
    );
  });

  it("scales the Parquet mirror's fractions by its images", async () => {
    expect((await readAll(fixture("screenspot.parquet"))).steps).toEqual([
      {
        episode: "pc_1.png#close",
        index: 0,
        instruction: "close",
        tags: { uiType: "icon", source: "windows" },
        screen: { width: 40, height: 20 },
        action: { type: "click", point: [20, 15] },
        target: { boxes: [[10, 10, 30, 20]] },
      },
    ]);
  });

  it("numbers rows that repeat an image and an instruction", async () => {
    const path = await fileOf(rows([eitherWay, [50, 50, 10, 10]], { instruction: "close" }));
    const { steps, warnings } = await readAll(path);
    expect(steps.map(({ episode }) => episode)).toEqual(["a.png#close", "a.png#close#2"]);
    expect(warnings).toContainEqual(expect.stringMatching(/repeat an image.*: 1/));
  });
});
