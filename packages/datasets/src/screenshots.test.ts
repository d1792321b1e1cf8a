import { randomBytes } from "node:crypto";
import { zipSync } from "fflate";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { fileOf, folderOf, lines } from "./files/testing/scratch.ts";
import { inspectDataset } from "./open-dataset.ts";
import { png, readAll, stepWith } from "./testing/reading.ts";

const [wide, tall] = [await png(200, 100), await png(100, 200)];
const rows = (...names) =>
  Buffer.from(
    JSON.stringify(
      names.map((name) => ({ img_filename: name, bbox: [70, 70, 10, 10], instruction: "Close" })),
    ),
  );
const read = async (files) => readAll(await folderOf(files), "screenspot-xywh");

describe("a published picture", () => {
  it.each([
    ["an inner zip", { "screenspotv2_image.zip": zipSync({ "screenspotv2_image/a.png": wide }) }],
    [
      "a zip of any name",
      { "more/part-1.zip": zipSync({ "a.png": wide, "__MACOSX/a.png": tall }) },
    ],
    ["a sub-folder", { "screenshots/data_7/a.png": wide, "assets/a.png": tall }],
  ])("is found in %s, of a folder or an archive", async (_, pictures) => {
    const files = { "web.json": rows("a.png"), ...pictures };
    for (const path of [await folderOf(files), await fileOf(zipSync(files), "all.zip")]) {
      expect(await readAll(path, "screenspot-xywh")).toMatchObject({
        images: [wide],
        warnings: [],
      });
    }
  });

  it("is never taken from a folder of another name, or from among several", async () => {
    const { images, warnings } = await read({
      "web.json": rows("/home/ann/one/a.png", "two/b.png", "a.png"),
      "pictures.zip": zipSync({ "one/a.png": wide, "two/a.png": tall, "one/b.png": wide }),
    });
    expect(images).toEqual([wide, undefined, undefined]);
    expect(warnings).toEqual([
      expect.stringMatching(/missing: 1/),
      expect.stringMatching(/several files have their name: 1 .*one\/a.png and .*two\/a.png/),
    ]);
  });

  it("brings its zip along, and no other", async () => {
    const folder = await folderOf({
      "web.json": rows("a.png"),
      "a.zip": zipSync({ "a.png": wide }),
      "b.zip": zipSync({ "b.png": wide }),
    });
    const used = new Set();
    await inspectDataset(folder, {
      format: "screenspot-xywh",
      onFile: ({ path }) => used.add(path),
    });
    expect([...used]).toEqual(["web.json", "a.zip"]);
  });
});

it("warns of an inner archive that is broken, or holds data", async () => {
  const files = {
    "a.jsonl": lines(stepWith()),
    "b.zip": "PK",
    "c.zip": zipSync({ "c.json": rows() }),
  };
  expect((await readAll(await folderOf(files))).warnings).toEqual([
    expect.stringMatching(/Inner archives skipped: 1 .*b\.zip: cannot be read/),
    expect.stringMatching(/lie in an inner archive: 1 \(at c\.zip\/c\.json/),
  ]);
});

it.each(["png", "jpeg", "webp"])("leaves out a %s that is cut short", async (format) => {
  const raw = { width: 300, height: 400, channels: 3 };
  const whole = await sharp(randomBytes(360_000), { raw }).toFormat(format).toBuffer();
  const { steps, images, warnings } = await readAll(
    await folderOf({
      "a.jsonl": lines(
        ...["whole", "cut"].map((image, index) => stepWith({ index, screen: { image } })),
      ),
      whole,
      cut: whole.subarray(0, whole.length - 500),
    }),
  );
  expect(images).toEqual([whole, undefined]);
  expect(steps[1].screen).toEqual({ width: 300, height: 400 });
  expect(warnings).toEqual([expect.stringMatching(/damaged: 1 \(at .*a\.jsonl:2 \(cut\)/)]);
});
