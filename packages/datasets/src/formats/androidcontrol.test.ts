import { describe, expect, it } from "vitest";
import { fileOf, folderOf, lines } from "../files/testing/scratch.ts";
import { fixture, png, readAll } from "../testing/reading.ts";

const waiting = (id: number): object => ({
  episode_id: id,
  goal: "Wait",
  actions: [{ action_type: "wait" }],
});

describe("AndroidControl", () => {
  it("reads TFRecord with its trees, and drops the last screen", async () => {
    const { format, steps, images, warnings } = await readAll(
      fixture("android_control-00000-of-00001"),
    );
    expect({ format, warnings }).toEqual({ format: "androidcontrol", warnings: [] });
    expect(steps[0]).toEqual({
      episode: "7",
      index: 0,
      instruction: "Save a note",
      stepInstruction: "Tap Save",
      screen: {
        width: 100,
        height: 200,
        elements: [
          {
            id: "0",
            role: "textbox",
            label: "Title",
            value: "Milk",
            states: ["editable", "disabled"],
            box: [10, 20, 90, 50],
          },
          { id: "1", role: "generic", states: ["scrollable"], box: [0, 100, 100, 200] },
          {
            id: "2",
            role: "button",
            text: "Save",
            states: ["clickable"],
            hints: ["save", "note"],
            box: [10, 120, 90, 150],
          },
        ],
      },
      action: { type: "click", point: [50, 130] },
      target: {
        boxes: [
          [0, 100, 100, 200],
          [10, 120, 90, 150],
        ],
        elements: ["2"],
      },
    });
    expect(steps[1]?.action).toEqual({ type: "type", text: "Crème" });
    expect(images.filter(Boolean)).toHaveLength(2);
  });

  it("reads JSON with lists of nodes and a goal in base64", async () => {
    const episode = {
      episode_id: 1,
      goal: btoa("Open the clock"),
      accessibility_trees: [
        [
          {
            text: "Clock",
            hint_text: null,
            bbox_pixels: { x_min: 1, y_min: 2, x_max: 3, y_max: 4 },
          },
        ],
      ],
      actions: [
        { action_type: "open_app", app_name: "Clock" },
        { action_type: "scroll", direction: "down" },
        { action_type: "navigate_back" },
        { action_type: "navigate_home" },
      ],
    };
    const { steps } = await readAll(await fileOf(lines(episode, waiting(2))));
    expect(steps).toMatchObject([
      {
        instruction: "Open the clock",
        action: { type: "open_app", text: "Clock" },
        screen: { elements: [{ text: "Clock", box: [1, 2, 3, 4] }] },
      },
      { action: { type: "scroll", direction: "down" } },
      { action: { type: "back" } },
      { action: { type: "home" } },
      { instruction: "Wait", action: { type: "wait" } },
    ]);
  });

  it("reads UI-S1's copy, trusting the stated direction of a swipe", async () => {
    const recorded = [
      {
        screenshot: "/data/images/1_0.png",
        check_options: { action: "click", coordinate: [2, 3], candidate_bbox: [[0, 0, 4, 4]] },
      },
      {
        action_content: { action: "swipe", coordinate: [810, 9], coordinate2: [270, 9] },
        check_options: { action: "swipe", direction: "left" },
      },
      { check_options: { action: "system_button", button: "Back" } },
    ];
    const folder = await folderOf({
      "a.jsonl": lines({ episode_id: 1, goal: "Go", steps: recorded }),
      "images/1_0.png": await png(4, 6),
    });
    expect((await readAll(folder)).steps).toMatchObject([
      {
        action: { type: "click", point: [2, 3] },
        target: { boxes: [[0, 0, 4, 4]] },
        screen: { width: 4, height: 6 },
      },
      { action: { type: "scroll", direction: "left" } },
      { action: { type: "back" } },
    ]);
  });

  it("takes splits and overlapping sub-splits from the lists beside it", async () => {
    const { steps, warnings } = await readAll(
      await folderOf({
        "shards/a.jsonl": lines(waiting(1), waiting(2), waiting(3)),
        "splits.json": lines({ train: [1], test: [2] }),
        "test_subsplits.json": lines({ app_unseen: [2], task_unseen: [2] }),
      }),
    );
    expect(steps.map(({ split, tags }) => [split, tags])).toEqual([
      ["train", undefined],
      ["test", { app_unseen: "yes", task_unseen: "yes" }],
      [undefined, undefined],
    ]);
    expect(warnings).toContainEqual(expect.stringMatching(/splits\.json does not list: 1/));
  });

  it("refuses an episode that is listed in two splits", async () => {
    const folder = await folderOf({
      "a.jsonl": lines(waiting(1)),
      "splits.json": lines({ train: [1], test: [1] }),
    });
    await expect(readAll(folder)).rejects.toThrow(/episode 1 is in both train and test/);
  });

  it("refuses instructions that do not pair with the actions", async () => {
    const path = await fileOf(lines({ ...waiting(1), step_instructions: ["a", "b"] }));
    await expect(readAll(path)).rejects.toThrow(/:1: has 1 actions but 2 step_instructions/);
  });
});
