import { groupBy, Random } from "@tandem/core/common";
import { isTaskOnly, miniwobViewport } from "@tandem/core/environments";
import { expect, test } from "vitest";
import { plannerExamples } from "../examples.ts";
import { withRepertoire } from "../fine-tune.ts";
import { createModel } from "../model.ts";
import { shopSteps } from "../testing/shop.ts";
import { syntheticSteps } from "./episodes.ts";

const recorded = shopSteps(10).map(({ step, observation }) => ({
  step,
  observation: { ...observation, screen: { ...observation.screen, ...miniwobViewport } },
}));
const steps = syntheticSteps(recorded, 300, new Random(0));

test("a planner can take every synthetic action, with its value", async () => {
  const { card } = createModel("planner", { width: 16, layers: 1, heads: 1 }, 0);
  const able = withRepertoire(card, steps);
  for (const observed of steps) {
    const { shortfall } = await plannerExamples(observed, able);
    expect(shortfall, observed.step.instruction).toBeUndefined();
  }
});

test("an episode ends with its one finish, unless its page would end it", () => {
  const episodes = [...groupBy(steps, ({ step }) => step.episode).values()];
  const ended = episodes.map(([first]) => isTaskOnly(first.observation.screen));
  expect(new Set(ended)).toEqual(new Set([true, false]));
  for (const [index, episode] of episodes.entries()) {
    const finishes = episode.filter(({ step }) => step.action.type === "finish");
    expect(finishes).toEqual(ended[index] ? [] : episode.slice(-1));
  }
});

test("a seed gives the same episodes again", () => {
  expect(syntheticSteps(recorded, 300, new Random(0))).toEqual(steps);
});
