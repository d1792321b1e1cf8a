import { describe, expect, it } from "vitest";
import { decide } from "./decide.ts";
import { observeSteps } from "./observe.ts";
import { playWithRetries } from "./retry.ts";
import { fixedPlanner, lockEnvironment } from "./testing/lock.ts";

function criticOf(scores) {
  const seen = [];
  return {
    seen,
    async review(requests) {
      seen.push(...requests);
      return requests.map(({ actions }) =>
        actions.map(({ element }) => ({
          score: scores[element] ?? 0,
          accepted: scores[element] >= 0.5,
        })),
      );
    },
  };
}
const guided = (ids, scores, changes = {}) => ({
  planner: fixedPlanner(ids),
  avoidRepeats: true,
  guidance: { critic: criticOf(scores), candidates: 3, plannerWeight: 0, rules: [], ...changes },
});
const observation = { instruction: "Get in", history: [], screen: {} };
const choice = async (agent, situation = {}) =>
  (await decide(agent, [{ observation, ...situation }]))[0];

describe("an agent with a grounder", () => {
  const actionOf = async (plan, element) => {
    const planner = { plan: async () => [[{ value: "", ...plan }]] };
    const grounder = { ground: async (asked) => asked.map(() => ({ element, point: [50, 50] })) };
    return (await choice({ planner, grounder })).action;
  };
  const intended = { element: "card", point: [1, 1] };

  it("scrolls the pane that the planner meant", async () => {
    const plan = { type: "scroll", value: "down", description: "", intended };
    expect(await actionOf(plan)).toMatchObject({ point: [1, 1] });
  });

  it("starts a drag at the planner's spot only if the grounder found that element", async () => {
    const plan = { type: "drag", description: "it", intended, intendedEnd: { point: [9, 9] } };
    expect(await actionOf(plan, "card")).toEqual({ type: "drag", point: [1, 1], to: [9, 9] });
    expect(await actionOf(plan, "other")).toMatchObject({ point: [50, 50] });
  });
});

describe("a guided decision", () => {
  it("takes the critic's best of k distinct candidates, and keeps them all", async () => {
    const { action, candidates } = await choice(
      guided(["a", "a", "b", "c", "Open"], { a: 0.2, c: 0.9, Open: 1 }),
    );
    expect(action.element).toBe("c");
    expect(candidates.map((each) => [each.action.element, each.critique.score])).toEqual([
      ["a", 0.2],
      ["b", 0],
      ["c", 0.9],
    ]);
  });

  it("follows the planner when all score alike, or when its weight says so", async () => {
    expect((await choice(guided(["b", "a"], { a: 0.5, b: 0.5 }))).action.element).toBe("b");
    expect(
      (await choice(guided(["b", "a"], { a: 0.6, b: 0.5 }, { plannerWeight: 1 }))).action.element,
    ).toBe("b");
  });

  it("gives the critic the rules of its site only", async () => {
    const rules = ["*", "shop", "bank"].map((site) => ({ kind: "never", site, target: "delete" }));
    const agent = guided(["a"], {}, { rules });
    await choice(agent, { site: "Shop" });
    expect(agent.guidance.critic.seen[0].rules).toEqual(rules.slice(0, 2));
  });
});

const assignment = { task: "lock", seed: 1, maxSteps: 3 };
const retrying = { attempts: 3, reflect: true, succeeded: (reward) => reward > 0 };

describe("retrying", () => {
  it("bars a failed attempt's least sure choice from the next", async () => {
    const episode = await playWithRetries(
      { planner: fixedPlanner(["Open", "a"]) },
      lockEnvironment("a"),
      assignment,
      retrying,
    );
    expect(episode.steps.map(({ action }) => action.element)).toEqual(["a", "Open"]);
    expect(episode).toMatchObject({
      reward: 1,
      failedAttempts: [{ reward: -1, reflection: expect.stringContaining("element Open") }],
    });
  });

  it("hands a writing planner its own reflections, and stops at the last attempt", async () => {
    const planner = {
      ...fixedPlanner(["Open"]),
      reflect: async ({ actions }) => `I took ${actions.length} step.`,
    };
    const episode = await playWithRetries({ planner }, lockEnvironment("a"), assignment, retrying);
    expect(episode.failedAttempts).toHaveLength(2);
    expect(planner.seen.map(({ reflections }) => reflections?.length)).toEqual([undefined, 1, 2]);
  });
});

/** Everything that reaches an agent's planner, grounder and critic while `use` runs. */
async function inputsDuring(use) {
  const agent = guided(["a", "Open", "b"], { a: 0.4, Open: 0.6 });
  const heard = [];
  agent.grounder = {
    async ground(requests) {
      heard.push(requests);
      return requests.map(({ description }) => ({ element: description }));
    },
  };
  agent.planner.reflect = async (failed) => String(heard.push(failed));
  await use(agent);
  expect(agent.guidance.critic.seen.length).toBeGreaterThan(0);
  return [agent.planner.seen, heard, agent.guidance.critic.seen];
}

describe("nothing that guides an evaluation can see the answer", () => {
  it("offline, its inputs are the same whatever the reference action and target", async () => {
    const inputsFor = (element) =>
      inputsDuring((agent) => {
        const step = {
          episode: "e",
          index: 0,
          instruction: "Get in",
          stepInstruction: `Press ${element}`,
          screen: lockEnvironment("").screen(),
        };
        return decide(
          agent,
          observeSteps([
            { ...step, action: { type: "click", element }, target: { elements: [element] } },
          ]),
        );
      });
    expect(await inputsFor("a")).toEqual(await inputsFor("b"));
  });

  it("live, they are the same whatever the checker wants or pays, as long as attempts fail", async () => {
    const inputsFor = (code, failure) =>
      inputsDuring((agent) => {
        const lock = lockEnvironment(code);
        const step = async (action) => {
          const { reward, ...rest } = await lock.step(action);
          return { ...rest, reward: reward && failure };
        };
        return playWithRetries(agent, { ...lock, step }, assignment, retrying);
      });
    expect(await inputsFor("cc", -1)).toEqual(await inputsFor("bcb", -0.25));
  });
});
