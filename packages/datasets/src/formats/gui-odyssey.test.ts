import { describe, expect, it } from "vitest";
import { folderOf, lines } from "../files/testing/scratch.ts";
import { png, readAll } from "../testing/reading.ts";

function episode(...steps: object[]): string {
  return lines({
    episode_id: "42",
    device_info: { w: 100, h: 200 },
    task_info: { category: "Multi_Apps", instruction: "Share a recipe" },
    steps: steps.map((step, index) => ({
      step: index,
      screenshot: `42_${index}.png`,
      sam2_bbox: [],
      ...step,
    })),
  });
}

describe("GUI-Odyssey", () => {
  it("scales points and boxes to pixels, and finds screenshots and the random split", async () => {
    const { steps } = await readAll(
      await folderOf({
        "annotations/42.json": episode({
          action: "CLICK",
          info: [
            [500, 250],
            [500, 250],
          ],
          sam2_bbox: [400, 200, 600, 300],
          low_level_instruction: "Tap Share",
        }),
        "screenshots/42_0.png": await png(100, 200),
        "splits/app_split.json": lines({ train: ["42.json"], test: [] }),
        "splits/random_split.json": lines({ train: [], test: ["42.json"] }),
      }),
    );
    expect(steps).toEqual([
      {
        episode: "42",
        index: 0,
        instruction: "Share a recipe",
        stepInstruction: "Tap Share",
        split: "test",
        tags: { category: "Multi_Apps", splitRule: "random" },
        screen: { width: 100, height: 200, image: "screenshots/42_0.png" },
        action: { type: "click", point: [50, 50] },
        target: { boxes: [[40, 40, 60, 60]] },
      },
    ]);
  });

  it.each([
    ["CLICK", "KEY_HOME", { type: "home" }],
    ["CLICK", "KEY_BACK", { type: "back" }],
    ["CLICK", "KEY_APPSELECT", { type: "recent" }],
    ["LONG_PRESS", [[100, 100]], { type: "long_press", point: [10, 20] }],
    ["TYPE", "[1, 2]", { type: "type", text: "[1, 2]" }],
    ["TEXT", "soup", { type: "type", text: "soup" }],
    [
      "SCROLL",
      [
        [800, 500],
        [200, 400],
      ],
      { type: "scroll", direction: "right" },
    ],
    [
      "SCROLL",
      [
        [500, 500],
        [400, 400],
      ],
      { type: "scroll", direction: "down" },
    ],
    ["COMPLETE", "", { type: "finish", status: "done" }],
    ["INCOMPLETE", "", { type: "finish", status: "impossible" }],
  ])("maps %s with %j", async (action, info, expected) => {
    const { steps } = await readAll(await folderOf({ "42.json": episode({ action, info }) }));
    expect(steps[0]?.action).toEqual(expected);
  });
});
