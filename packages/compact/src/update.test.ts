import { mean, range } from "@tandem/core/common";
import { actionKey } from "@tandem/core/gui";
import { rollOut, stepGroupsOf, trajectoryGroupSchema } from "@tandem/core/learning";
import { expect, it } from "vitest";
import { LoadedModel } from "./inference.ts";
import { createModel, toOnnx } from "./model.ts";
import { CompactPlanner } from "./planner.ts";
import { learnSkills } from "./skills/learning/learn.ts";
import { Club, clubSteps } from "./skills/testing/club.ts";
import { withSkills } from "./skills/with-skills.ts";
import { update } from "./update.ts";

const untrained = createModel("planner", { width: 16, layers: 1, heads: 1 }, 0);
const usual = {
  ...{ groupSize: 8, passes: 1, batchSize: 16, learningRate: 0.01, seed: 0 },
  ...{ temperature: 1.3, clip: 0.2, kl: 0.01, maxSteps: 3, onStep: async () => {} },
};

function clubEnvironment(instruction, rewardOf) {
  let club;
  return {
    async reset() {
      club = new Club();
      return { instruction, screen: club.screen() };
    },
    async step(action) {
      club.take({ text: "", ...action });
      return { screen: club.screen(), done: false };
    },
    judge: async () => ({ reward: rewardOf(club) }),
  };
}
const finding = clubEnvironment("Open a member", (club) => +(club.page.name === "form"));

/** As a worker does it, with the groups stored between playing and learning. */
async function play(model, environment, seeds, settings = usual) {
  const planner = new CompactPlanner(await LoadedModel.load(toOnnx(model)));
  const groups = [];
  for (const seed of seeds) {
    const rollout = { ...settings, task: "club", seed, harmCost: 0, onEpisode() {} };
    const group = await rollOut({ planner, avoidRepeats: true }, environment, rollout);
    groups.push(trajectoryGroupSchema.parse(JSON.parse(JSON.stringify(group))));
  }
  const reward = mean(groups.map((group) => mean(group.trajectories.map((each) => each.return))));
  return { reward, data: groups.flatMap(stepGroupsOf) };
}

async function rewardsOf(start, environment, iterations, settings = usual) {
  let [model, optimiser] = [start];
  const rewards = [];
  for (const iteration of range(iterations)) {
    const { reward, data } = await play(model, environment, range(6, 6 * iteration), settings);
    ({ model, optimiser } = await update(model, start, data, { ...settings, optimiser }));
    rewards.push(reward);
  }
  return rewards;
}

it("learns a route of two steps from the reward at its end", async () => {
  const rewards = await rewardsOf(untrained, finding, 10);
  expect(rewards[0]).toBeLessThan(0.3);
  expect(rewards.at(-1)).toBeGreaterThan(rewards[0] + 0.25);
});

it("differentiates the policy that acted, which passes over repeats", async () => {
  const { data } = await play(untrained, finding, range(6));
  const avoiding = data.filter(({ avoid }) => avoid.length > 0);
  expect(avoiding.length).toBeGreaterThan(5);
  for (const { avoid, samples } of avoiding) {
    const keys = samples.map(({ plan }) =>
      actionKey({ type: plan.type, ...plan.intended, ...(plan.value && { text: plan.value }) }),
    );
    expect(keys.filter((key) => avoid.includes(key))).toEqual([]);
  }

  // With so tight a clip, a ratio that is not 1 is clipped under one sign of its advantage.
  const clippedIn = async (groups) => {
    const shares = [];
    const samplesOf = ({ samples }) =>
      [1, -1].flatMap((advantage) => samples.map((each) => ({ ...each, advantage })));
    await update(
      untrained,
      untrained,
      groups.map((group) => ({ ...group, samples: samplesOf(group) })),
      { ...usual, batchSize: 1000, clip: 1e-4, onStep: async (step) => shares.push(step.clipped) },
    );
    return shares;
  };
  expect(await clippedIn(data)).toEqual([0]);
  expect(await clippedIn(avoiding.map((group) => ({ ...group, avoid: [] })))).toEqual([0.5]);
});

it("goes on from a stored optimiser as if it had never stopped", async () => {
  const { data } = await play(untrained, finding, range(6));
  const settings = { ...usual, clip: 1 };
  const one = [{ ...data[0], samples: [{ ...data[0].samples[0], advantage: 1 }] }];
  const whole = await update(untrained, untrained, one, { ...settings, passes: 2 });
  const { model, optimiser } = await update(untrained, untrained, one, settings);
  const resumed = await update(model, untrained, one, { ...settings, optimiser });
  const forgetful = await update(model, untrained, one, settings);
  const isWhole = (each) => Buffer.from(toOnnx(each.model)).equals(toOnnx(whole.model));
  expect([resumed, forgetful].map(isWhole)).toEqual([true, false]);
});

it("teaches a planner with skills where not to follow them", async () => {
  const skilled = withSkills(untrained, (await learnSkills(clubSteps)).skills, 0.5);
  const unknown = clubEnvironment("Print a badge", (club) => +(club.page.name === "list"));
  const settings = { ...usual, temperature: 5, maxSteps: 1, learningRate: 0.03, passes: 2 };
  const rewards = await rewardsOf(skilled, unknown, 16, settings);
  expect(rewards[0]).toBeLessThan(0.2);
  expect(rewards.at(-1)).toBeGreaterThan(rewards[0] + 0.25);
});
