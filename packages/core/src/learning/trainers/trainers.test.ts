import { expect, test } from "vitest";
import { observeSteps } from "../../agents/index.ts";
import { matchers } from "../../heuristics/index.ts";
import { dialectNames } from "../../llm/index.ts";
import { rewardCompletions } from "./completion-reward.ts";
import { trainerFormats } from "./formats.ts";
import { promptSettingsSchema, sampleOf } from "./sample.ts";

const elements = ["Save", "Open <image>"].map((text, index) => ({
  id: String(index),
  role: "button",
  text,
  box: [100, 100 + 300 * index, 300, 160 + 300 * index],
}));
const screen = { width: 1280, height: 720, image: "hash", elements };
const [save, open] = observeSteps(
  elements.map(({ id }, index) => ({
    episode: "e",
    index,
    instruction: "Save, then open",
    screen,
    action: { type: "click", element: id },
  })),
);
const members = [...matchers.values()].map((grounder) => ({ grounder, prior: 1 }));

const askings = [
  {},
  { screenshot: "none" },
  ...dialectNames.flatMap((dialect) => [
    { dialect, points: true },
    { dialect, role: "grounder" },
  ]),
];

test.each(askings)(
  "with %j, an exported answer earns 1, and another step's earns 0",
  async (given) => {
    const asking = promptSettingsSchema.parse(given);
    const [own, other] = [sampleOf(asking, save), sampleOf(asking, open)];
    const reference = JSON.parse(JSON.stringify(own.reference));
    const completions = [other.answer, "hmm", own.answer].map((text) => ({ ...reference, text }));
    expect(await rewardCompletions(completions, { members, weighting: "equal" })).toEqual({
      rewards: [0, 0, 1],
      unparsable: [{ position: 1, cause: expect.any(String) }],
    });
  },
);

test("a page's text cannot pass for one of ms-swift's images", () => {
  const row = { ...sampleOf(promptSettingsSchema.parse({}), open), images: ["a.png"] };
  expect(JSON.stringify(trainerFormats["ms-swift"](row)).match(/<image>/g)).toHaveLength(1);
});
