import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError, range } from "@tandem/core/common";
import sharp from "sharp";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { openMarker } from "./marker.ts";
import { paint } from "./testing/paint.ts";
import { standInGraphs, startSegmenterHub } from "./testing/segmenter-hub.ts";

function expectBoxes(elements, boxes, pixels) {
  const snapped = elements.map(({ box }, index) =>
    box.map((edge, side) => {
      const wanted = boxes[index]?.[side];
      return Math.abs(edge - wanted) <= pixels ? wanted : edge;
    }),
  );
  expect(snapped).toEqual(boxes);
}

/** Five strokes with gaps of 3 pixels, as letters have: 32 by 12 in all. */
const word = (x, y) =>
  range(5).map((letter) => [[x + 7 * letter, y, x + 7 * letter + 4, y + 12], "black"]);

describe("image analysis", async () => {
  const marker = await openMarker({ method: "image", cacheFolder: "", log: () => {} });

  it("joins letters into phrases and bars into an icon, in reading order", async () => {
    const menu = range(3).map((bar) => [[200, 18 + 6 * bar, 218, 20 + 6 * bar], "black"]);
    const shapes = [...word(20, 20), ...word(58, 20), ...menu, ...word(20, 44)];
    const found = await marker.find(await paint(332, 214, shapes));
    expectBoxes(
      found,
      [
        [20, 20, 90, 32],
        [200, 18, 218, 32],
        [20, 44, 52, 56],
      ],
      1,
    );
    expect(found.map(({ id, role }) => `${role} ${id}`)).toEqual([
      "region 0",
      "region 1",
      "region 2",
    ]);
  });

  it("finds a faint field, and the text in it", async () => {
    const field = [20, 100, 300, 140];
    const found = await marker.find(await paint(332, 214, [[field, "#f0f0f0"], ...word(30, 114)]));
    expectBoxes(found, [field, [30, 114, 62, 126]], 1);
  });

  it("gives a phone screen's boxes in its own pixels, also from a grey JPEG", async () => {
    const button = [300, 2000, 780, 2140];
    const image = sharp(await paint(1080, 2400, [[button, "navy"]])).toColourspace("b-w");
    expectBoxes(await marker.find(await image.jpeg({ quality: 95 }).toBuffer()), [button], 6);
  });

  it("finds nothing on a blank screen, and at most 100 things on a crowded one", async () => {
    expect(await marker.find(await paint(1, 1))).toEqual([]);
    const words = range(144).flatMap((cell) =>
      word(10 + 60 * (cell % 12), 10 + 30 * Math.floor(cell / 12)),
    );
    expect(await marker.find(await paint(740, 380, words))).toHaveLength(100);
  });

  it("refuses what is no image, or half of one", async () => {
    await expect(marker.find(Buffer.from("text"))).rejects.toThrow(InputError);
    const image = await paint(332, 214, word(20, 20));
    await expect(marker.find(image.subarray(0, image.length / 2))).rejects.toThrow(InputError);
  });
});

describe("the segmenter", () => {
  async function setUp(files) {
    const hub = await startSegmenterHub(files);
    const cacheFolder = await mkdtemp(join(tmpdir(), "tandem-marks-"));
    vi.stubEnv("HF_ENDPOINT", `${hub.url}/`);
    onTestFinished(async () => {
      vi.unstubAllEnvs();
      hub.close();
      await rm(cacheFolder, { recursive: true });
    });
    return { method: "segmenter", cacheFolder, log: vi.fn() };
  }

  it("is downloaded once, and gives one box for the many points on each thing", async () => {
    const options = await setUp(standInGraphs);
    await openMarker(options);
    const marker = await openMarker(options);
    expect(options.log.mock.calls).toEqual(
      range(2).map(() => [expect.stringMatching(/^Downloading/)]),
    );

    const boxes = [
      [20, 40, 200, 120],
      [40, 800, 112, 880],
    ];
    const image = await paint(256, 1024, [
      [boxes[0], "black"],
      [boxes[1], "silver"],
    ]);
    expectBoxes(await marker.find(image), boxes, 0);
  });

  it.each([
    ["the hub refuses it", {}, /could not be loaded.*403/],
    [
      "its file is damaged",
      { ...standInGraphs, "vision_encoder.onnx": Buffer.from("<html>") },
      /could not be loaded.*vision_encoder/,
    ],
  ])("fails with the cause when %s", async (_, files, message) => {
    await expect(openMarker(await setUp(files))).rejects.toThrow(message);
  });
});
