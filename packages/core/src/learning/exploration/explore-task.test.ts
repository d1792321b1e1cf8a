import { describe, expect, it } from "vitest";
import { fixedPlanner, lockEnvironment } from "../../agents/testing/lock.ts";
import { Random } from "../../common/index.ts";
import { EnvironmentError } from "../../environments/index.ts";
import { ActionStatistics } from "./experience.ts";
import { exploreTask } from "./explore-task.ts";
import { shorten } from "./route.ts";
import { SeedSearch } from "./search.ts";

const clicked = (route) => route.moves.map(({ action }) => action.element);
const settings = {
  task: "lock",
  steps: 600,
  maxSteps: 5,
  tries: 100,
  split: "train",
  onProgress() {},
};

describe("exploration", () => {
  it("finds rewarded routes with no planner, on training seeds, within its budget", async () => {
    const environment = lockEnvironment("cb");
    const { routes, tally } = await exploreTask(environment, undefined, {
      ...settings,
      random: new Random(1),
    });
    expect(routes.length).toBeGreaterThan(0);
    expect(tally.solved).toBe(routes.length);
    for (const route of routes) {
      expect(clicked(route)).toEqual(["c", "b", "Open"]);
      expect(route.seed).toBeLessThan(900_000);
    }
    expect(environment.steps).toBeLessThan(600 + 25);
  });

  it("gets past a planner that is sure of a wrong answer", async () => {
    const { routes, tally } = await exploreTask(lockEnvironment("b"), fixedPlanner(["Open"]), {
      ...settings,
      random: new Random(2),
    });
    expect(tally.solvedAtOnce).toBe(0);
    expect(routes.map(clicked)).toContainEqual(["b", "Open"]);
  });

  it("passes over a seed whose page fails, with a warning, but not every seed", async () => {
    const failing = (times) => {
      const environment = lockEnvironment("b");
      let left = times;
      const reset = () =>
        left-- > 0 ? Promise.reject(new EnvironmentError("It hung")) : environment.reset();
      return { ...environment, reset };
    };
    const warnings = [];
    const explore = (times) =>
      exploreTask(failing(times), undefined, {
        ...settings,
        random: new Random(4),
        warn: (line) => warnings.push(line),
      });
    expect((await explore(1)).routes.length).toBeGreaterThan(0);
    expect(warnings).toEqual([expect.stringContaining("It hung")]);
    await expect(explore(99)).rejects.toThrow("It hung");
  });

  it("keeps a move that changes nothing on the screen when the reward needs it", async () => {
    const lock = lockEnvironment("a");
    const hide = (seen) => ({ ...seen, screen: { elements: seen.screen.elements.slice(0, 4) } });
    const environment = {
      ...lock,
      reset: async () => hide(await lock.reset()),
      step: async (action) => hide(await lock.step(action)),
    };
    const { routes } = await exploreTask(environment, fixedPlanner(["a", "Open"]), {
      ...settings,
      random: new Random(5),
    });
    expect(new Set(routes.map((route) => clicked(route).join()))).toEqual(new Set(["a,Open"]));
  });

  it("keeps no route that earns only part of the reward", async () => {
    const lock = lockEnvironment("b");
    const stingy = {
      ...lock,
      async step(action) {
        const { reward, ...rest } = await lock.step(action);
        return { ...rest, reward: reward && reward / 2 };
      },
    };
    const { routes } = await exploreTask(stingy, undefined, { ...settings, random: new Random(6) });
    expect(routes).toEqual([]);
  });

  it("never repeats a try that failed", async () => {
    const environment = lockEnvironment("impossible");
    const search = new SeedSearch(
      environment,
      undefined,
      { task: "lock", seed: 0, maxSteps: 1 },
      new Random(3),
      new ActionStatistics(),
    );
    for (let attempt = 0; attempt < 20; attempt++) await search.attempt(false);
    expect(environment.steps).toBe(environment.screen().elements.length);
  });

  it("shortens a route to the moves that the reward needs", async () => {
    const environment = lockEnvironment("ab");
    const screen = environment.screen();
    const moves = ["c", "lamp", "a", "lamp", "b", "Open"].map((element) => ({
      screen,
      action: { type: "click", element },
    }));
    expect(
      clicked(await shorten(environment, { task: "lock", seed: 0, moves, reward: 1 })),
    ).toEqual(["a", "b", "Open"]);
  });
});
