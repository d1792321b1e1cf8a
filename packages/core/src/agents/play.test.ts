import { describe, expect, it } from "vitest";
import { playEpisode, playOn } from "./play.ts";
import { fixedPlanner, lockEnvironment } from "./testing/lock.ts";

const assignment = { task: "lock", seed: 1, maxSteps: 4 };
const clicked = (episode) => episode.steps.map(({ action }) => action?.element);

describe("playEpisode", () => {
  it("shows the planner the instruction, the screen and its history, and nothing else", async () => {
    const planner = fixedPlanner(["a"]);
    const episode = await playEpisode(
      { planner, avoidRepeats: false },
      lockEnvironment("a"),
      assignment,
    );
    expect(episode).toMatchObject({ ending: "step-limit", reward: 0 });
    expect(planner.seen.map((observation) => Object.keys(observation).sort())).toEqual(
      Array(4).fill(["earlier", "history", "historyTargets", "instruction", "screen"]),
    );
    expect(planner.seen.map(({ history }) => history.length)).toEqual([0, 1, 2, 3]);
  });

  it("acts where the grounder points, which never learns what the planner meant", async () => {
    const requests = [];
    const grounder = {
      async ground(batch) {
        requests.push(...batch);
        return batch.map(() => ({ element: "Open" }));
      },
    };
    const episode = await playEpisode(
      { planner: fixedPlanner(["a"]), grounder },
      lockEnvironment("a"),
      assignment,
    );
    expect(episode).toMatchObject({ ending: "checked", reward: -1 });
    expect(requests).toEqual([{ description: "a", screen: episode.steps[0].screen }]);
  });

  it("passes over an action that left the screen as it was, if told to", async () => {
    const play = (avoidRepeats) =>
      playEpisode(
        { planner: fixedPlanner(["lamp", "Open"]), avoidRepeats },
        lockEnvironment(""),
        assignment,
      );
    expect(clicked(await play(true))).toEqual(["lamp", "Open"]);
    expect(clicked(await play(false))).toEqual(["lamp", "lamp", "lamp", "lamp"]);
  });

  it("has an episode that the environment did not end judged, with the agent's answer", async () => {
    const environment = {
      ...lockEnvironment("a"),
      judge: async (finish) => ({ reward: finish?.text ? 1 : 0.5 }),
    };
    const play = (decision) =>
      playOn({ decide: async () => decision }, environment, { screen: {}, history: [] }, 2);
    const finish = { type: "finish", status: "done", text: "42", element: "lamp" };
    expect(await play({ action: finish })).toMatchObject({
      ending: "finished",
      reward: 1,
      answer: "42",
    });
    expect(await play({ action: { ...finish, status: "impossible" } })).toMatchObject({
      ending: "gave-up",
    });
    expect(await play({ action: { type: "click", element: "a" } })).toMatchObject({
      ending: "step-limit",
      reward: 0.5,
    });
    expect(await play({})).toMatchObject({ ending: "stuck", reward: 0.5 });
  });

  it("ends as stuck, keeping the plan, when the grounder finds nothing", async () => {
    const grounder = { ground: async (batch) => batch.map(() => ({})) };
    const episode = await playEpisode(
      { planner: fixedPlanner(["a"]), grounder },
      lockEnvironment("a"),
      assignment,
    );
    expect(episode).toMatchObject({
      ending: "stuck",
      steps: [{ plan: { description: "a" }, action: undefined }],
    });
  });
});
