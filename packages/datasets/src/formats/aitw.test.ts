import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { fileOf, folderOf, lines } from "../files/testing/scratch.ts";
import { fixture, png, readAll } from "../testing/reading.ts";

function record(type: unknown, lift = [0.5, 0.5]): object {
  return {
    episode_id: "1",
    step_id: 0,
    goal_info: "Open the clock",
    "image/width": 100,
    "image/height": 200,
    "results/action_type": type,
    "results/type_action": "noon",
    "results/yx_touch": [0.5, 0.5],
    "results/yx_lift": lift,
  };
}

const zooRecord = lines({
  episode_id: "1",
  step_id: 0,
  instruction: "Open the clock",
  image_path: "web_shopping/WEB_SHOPPING-1/1_0.png",
  ui_positions: "[[20, 10, 8, 12]]",
  ui_text: '["Clock"]',
  ui_types: '["TEXT"]',
  result_action_type: 4,
  result_touch_yx: "[0.5, 0.25]",
  result_lift_yx: "[0.5, 0.25]",
});

describe("Android in the Wild", () => {
  it("reads TFRecord, turning (y, x) into pixels and raw pixels into PNG", async () => {
    const { format, steps, images } = await readAll(fixture("google_apps-00000-of-00001"));
    expect(format).toBe("aitw");
    expect(steps).toMatchObject([
      {
        episode: "18446744073709551557",
        tags: { subset: "google_apps" },
        screen: {
          width: 8,
          height: 16,
          elements: [{ role: "img", label: "time", box: [2, 8, 6, 10] }],
        },
        action: { type: "click", point: [2, 8] },
      },
      { screen: { elements: [] }, action: { type: "scroll", direction: "down" } },
      { action: { type: "finish", status: "done" } },
    ]);
    const { data, info } = await sharp(images[0]).raw().toBuffer({ resolveWithObject: true });
    expect([info.width, info.height, ...data.subarray(0, 3)]).toEqual([8, 16, 255, 0, 0]);
  });

  it.each([
    [record(3), { type: "type", text: "noon" }],
    [record(5), { type: "back" }],
    [record("PRESS_HOME"), { type: "home" }],
    [record(7), { type: "key", keys: "Enter" }],
    [record(11), { type: "finish", status: "impossible" }],
    [record("dual-point gesture", [0.5, 0.539]), { type: "click", point: [50, 100] }],
    [record(4, [0.5, 0.541]), { type: "scroll", direction: "left" }],
    [record(4, [0.75, 0.75]), { type: "scroll", direction: "up" }],
  ])("maps a JSON record to its action (%#)", async (row, action) => {
    expect((await readAll(await fileOf(lines(row)))).steps[0]?.action).toEqual(action);
  });

  it("names the coordinate that is not a number", async () => {
    const row = { ...record(5), "image/ui_annotations_positions": [[0, 0, "n/a", 1]] };
    await expect(readAll(await fileOf(lines(row)))).rejects.toThrow(
      '[0][2]: expected a number, but found "n/a"',
    );
  });

  it("refuses a gesture in pixels", async () => {
    await expect(readAll(await fileOf(lines(record(4, [100, 50]))))).rejects.toThrow(
      /:1: a gesture needs/,
    );
  });

  it("takes the screen's size from the image in Android in the Zoo's copy", async () => {
    const { steps } = await readAll(
      await folderOf({ "1.json": zooRecord, "1_0.png": await png(40, 80) }),
    );
    expect(steps).toMatchObject([
      {
        tags: { subset: "web_shopping" },
        screen: { elements: [{ text: "Clock", box: [10, 20, 22, 28] }] },
        action: { point: [10, 40] },
      },
    ]);
  });

  it("says so when that image is missing", async () => {
    const { steps, warnings } = await readAll(await fileOf(zooRecord));
    expect(steps[0]?.screen).toEqual({ width: 1000, height: 1000 });
    expect(warnings).toContainEqual(expect.stringContaining("1000x1000"));
  });
});
