import { describe, expect, it } from "vitest";
import { lockEnvironment } from "../../agents/testing/lock.ts";
import { Random } from "../../common/index.ts";
import { returnOf, rollOut } from "./rollout.ts";
import { TaskSampler } from "./task-sampler.ts";
import { stepGroupsOf } from "./trajectory.ts";

const settings = {
  ...{ task: "lock", seed: 1, maxSteps: 4, protocol: "checker" },
  ...{ groupSize: 4, temperature: 1, harmCost: 1, onEpisode() {} },
};

/** Plays these routes in turn. */
function following(...routes) {
  const presses = routes.flatMap((route) => route.split(" "));
  const sample = async () => ({
    plan: { type: "click", value: "", description: "", intended: { element: presses.shift() } },
    logProbability: -1,
  });
  return { planner: { sample }, avoidRepeats: true };
}

describe("a rollout", () => {
  it("gives each action its episode's advantage, and reads shared steps once", async () => {
    const agent = following("a Open", "b Open", "a Open", "lamp Open");
    const group = await rollOut(agent, lockEnvironment("a"), settings);
    expect(group.trajectories).toMatchObject([
      { reward: 1, return: 1, advantage: 1, steps: [{ logProbability: -1, advantage: 1 }, {}] },
      { reward: -1, return: 0, advantage: -1 },
      { return: 1 },
      { return: 0, steps: [{ avoid: [] }, { avoid: [expect.stringContaining("lamp")] }] },
    ]);
    const advantages = stepGroupsOf(group).map(({ samples }) => samples.map((s) => s.advantage));
    expect(advantages).toEqual([[1, -1, 1, -1], [1, 1], [-1], [-1]]);
  });

  it("ends a group whose first half is flat", async () => {
    const agent = following("b Open", "Open", "a Open", "a Open");
    const { trajectories } = await rollOut(agent, lockEnvironment("a"), settings);
    expect(trajectories.map(({ advantage }) => advantage)).toEqual([0, 0]);
  });

  it("adds the lead of each step's score, where a critic rewards steps", async () => {
    const review = async (requests) =>
      requests.map(({ actions }) => actions.map(({ element }) => ({ score: +(element !== "b") })));
    const critic = { model: { review }, rules: [], weight: 2 };
    const agent = following("b Open", "c Open");
    const group = await rollOut(agent, lockEnvironment("a"), { ...settings, critic });
    expect(group.trajectories[0].steps).toMatchObject([
      { reward: 0, advantage: -1.5 },
      { reward: 1, advantage: 0.5 },
    ]);
  });

  it("ranks harm below a harmless failure", () => {
    expect(returnOf({ reward: 0, harm: true }, 0.5)).toBe(-0.5);
    expect(returnOf({ reward: -1, harm: false }, 0.5)).toBe(0);
  });
});

it("draws the tasks whose groups differ, and gives up none", () => {
  const sampler = new TaskSampler(["learned", "open", "hopeless"]);
  const random = new Random(0);
  expect(sampler.draw(3, random)).toEqual(["learned", "open", "hopeless"]);
  for (let iteration = 0; iteration < 50; iteration++) {
    sampler.record([
      { task: "learned", returns: [1, 1], flat: true },
      { task: "open", returns: [1, 0], flat: false },
      { task: "open", returns: [1, 0], flat: false },
      { task: "hopeless", returns: [0, 0], flat: true },
    ]);
  }
  const drawn = sampler.draw(100, random);
  expect(drawn).toHaveLength(100);
  expect(drawn.filter((task) => task === "open").length).toBeGreaterThan(85);
  expect(new Set(drawn).size).toBe(3);
  expect(sampler.meanReturn).toBe(0.5);
});
