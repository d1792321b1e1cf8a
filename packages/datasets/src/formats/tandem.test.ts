import { describe, expect, it } from "vitest";
import { savings } from "../files/testing/savings.ts";
import { fileOf, lines } from "../files/testing/scratch.ts";
import { png, readAll, stepWith } from "../testing/reading.ts";

const steps = [
  {
    episode: "7",
    index: 0,
    instruction: "Sign in as Zoë",
    tags: { year: "2024" },
    screen: {
      width: 1280,
      height: 720,
      elements: [{ id: "3", states: ["clickable"], box: [40, 20, 120, 48] }],
    },
    action: { type: "long_press", point: [80.5, 34] },
    target: { boxes: [[40, 20, 120, 48]], elements: ["3"] },
  },
  stepWith({ action: { type: "type", text: " CLICK " } }),
];

describe("the step format", () => {
  it.each(savings)("reads lines and arrays saved with %s", async (_, save) => {
    for (const text of [lines(...steps), JSON.stringify(steps, null, 2)]) {
      expect(await readAll(await fileOf(save(text)))).toMatchObject({
        format: "tandem",
        steps,
        warnings: [],
      });
    }
  });

  it("forgives the spelling of numbers, ids and names, and leaves text alone", async () => {
    const respelt = lines(
      {
        episode: 7,
        index: "0",
        instruction: "Sign in as Zoë",
        stepInstruction: null,
        tags: { year: 2024, site: null },
        screen: {
          width: "1280",
          height: 720,
          elements: [{ id: 3, states: ["Clickable"], box: "[40, 20, 120, 48]" }],
        },
        action: { type: "Long Press", point: ["80.5", " 34"], text: null },
        target: { boxes: [["40", "20", "120", "48"]], elements: [3] },
      },
      stepWith({ action: { type: "TYPE", text: " CLICK " } }),
    );
    const reading = await readAll(await fileOf(respelt));
    expect(reading.steps).toEqual(steps);
    expect(reading.warnings).toEqual([]);
  });

  it.each([
    [{ instruction: undefined }, "instruction: is missing"],
    [{ index: 1.5 }, "index: expected a whole number, but found 1.5"],
    [{ index: "" }, 'index: expected a number, but found ""'],
    [{ index: "1,5" }, 'index: expected a number, but found "1,5"'],
    [{ episode: " " }, "the episode's id is empty"],
    [
      { action: { type: "scroll", direction: "dwn" } },
      'action.direction: unknown value "dwn". Did you mean "down"?',
    ],
    [
      { target: { boxes: [[50, 50, 10, 10]] } },
      "target.boxes: [50, 50, 10, 10] ends before it starts",
    ],
  ])("names the line and the field of %j", async (fields, message) => {
    const path = await fileOf(lines(steps[0], stepWith(fields)));
    await expect(readAll(path)).rejects.toThrow(`${path}:2: ${message}`);
  });

  it("warns of fields that it ignores", async () => {
    const { warnings } = await readAll(
      await fileOf(lines(stepWith({ step_instruction: "a", action: { type: "click", x: 1 } }))),
    );
    expect(warnings).toEqual([
      expect.stringContaining('"step_instruction": 1'),
      expect.stringContaining('"action.x": 1'),
    ]);
  });

  it("warns of an empty instruction", async () => {
    const { warnings } = await readAll(await fileOf(lines(stepWith({ instruction: "" }))));
    expect(warnings).toEqual([expect.stringContaining("empty instruction: 1")]);
  });

  it("takes an image as a data URL", async () => {
    const image = await png(4, 6);
    const screen = { image: `data:image/png;base64,${image.toString("base64")}` };
    const reading = await readAll(await fileOf(lines(stepWith({ screen }))));
    expect(reading.steps[0]?.screen).toEqual({ width: 4, height: 6 });
    expect(reading.images).toEqual([image]);
  });
});
