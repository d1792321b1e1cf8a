import { describe, expect, it } from "vitest";
import { hitsTarget, observeSteps } from "../../agents/index.ts";
import { matchers } from "../../heuristics/index.ts";
import { describerPools, describers } from "./describers.ts";
import { collapseWarnings, groupHealth } from "./health.ts";
import { judgeOwnPoint, judgePlans, passesGate } from "./plan-reward.ts";
import { planQuality, verifyPlans } from "./verify.ts";

const row = (id, y, rest) => ({ id, box: [0, y, 100, y + 10], ...rest });
const elements = [
  row("ada", 0, { role: "text", text: "Ada", group: "1" }),
  row("bin1", 20, { role: "image", hints: ["trash"], group: "1" }),
  row("grace", 40, { role: "text", text: "Grace", group: "2" }),
  row("bin2", 60, { role: "image", hints: ["trash"], group: "2" }),
  row("save", 80, { role: "button", text: "Save" }),
];
const observe = (action, episode = "e") =>
  observeSteps([{ episode, index: 0, instruction: "Do it", screen: { elements }, action }])[0];
const pointingAt = (point, confidence) => ({
  ground: async (requests) => requests.map(() => ({ point, confidence })),
});
const members = [
  { grounder: pointingAt([50, 90], -0.5), prior: 1 },
  { grounder: pointingAt([50, 91], -0.5), prior: 1 },
  { grounder: pointingAt([50, 85], -0.5), prior: 2 },
];
async function rewardOf(reference, plan) {
  const proposal = { ...observe(reference), plans: [{ description: "it", value: "", ...plan }] };
  return (await judgePlans([proposal], { members, weighting: "probability" }))[0][0].reward;
}

describe("a plan's reward", () => {
  const typing = { type: "type", element: "save", text: "red wool hat" };

  it("is the weight of the grounders that hit, box edges included", async () => {
    expect(await rewardOf({ type: "click", element: "save" }, { type: "click" })).toBeCloseTo(
      0.261 + 0.478,
      2,
    );
    expect(await rewardOf({ type: "click", element: "ada" }, { type: "click" })).toBe(0);
  });

  it("is 0 unless the type matches and the value's F1 is above a half", async () => {
    expect(await rewardOf(typing, { type: "select", value: "red wool hat" })).toBe(0);
    expect(await rewardOf(typing, { type: "type", value: "red" })).toBe(0);
    expect(await rewardOf(typing, { type: "type", value: "Red hat" })).toBeGreaterThan(0.7);
  });

  it("without grounders, is 1 only for the right action at the planner's own right point", () => {
    const { step } = observe({ type: "click", element: "save" });
    const plans = [
      { type: "click", intended: { point: [50, 85] } },
      { type: "click", intended: { point: [50, 5] } },
      { type: "hover", intended: { point: [50, 85] } },
      { type: "click" },
    ];
    const rewards = plans.map((plan) => judgeOwnPoint({ value: "", ...plan }, step).reward);
    expect(rewards).toEqual([1, 0, 0, 0]);
  });

  it("is 0 for a drag that ends in the wrong place", () => {
    const step = {
      screen: { width: 400, height: 400 },
      action: { type: "drag", point: [10, 10], to: [200, 200] },
    };
    const ending = (point) => passesGate({ type: "drag", value: "", intendedEnd: { point } }, step);
    expect([ending([202, 201]), ending([20, 380])]).toEqual([true, false]);
  });

  it("is 1 at the gate for an action without a target, and 0 for a target left undescribed", async () => {
    const scroll = { type: "scroll", direction: "down" };
    expect(await rewardOf(scroll, { type: "scroll", value: "down", description: "" })).toBe(1);
    expect(await rewardOf(scroll, { type: "scroll", value: "up", description: "" })).toBe(0);
    expect(
      await rewardOf({ type: "click", element: "save" }, { type: "click", description: "" }),
    ).toBe(0);
  });
});

describe("a step that says little of its target", () => {
  it("rewards no click when it has none", async () => {
    expect(await rewardOf({ type: "click" }, { type: "click" })).toBe(0);
  });

  it("is hit by the element that its action names, even without boxes", () => {
    const step = { action: { type: "click", element: "7" } };
    expect([hitsTarget({ element: "7" }, step), hitsTarget({ element: "8" }, step)]).toEqual([
      true,
      false,
    ]);
  });
});

describe("the first pools", () => {
  const steps = [
    observe({ type: "click", element: "save" }, "a"),
    observe({ type: "click", element: "bin2" }, "b"),
  ];
  const verify = (pool) =>
    verifyPlans(steps, {
      writers: describerPools[pool].map((name) => describers.get(name)),
      verifiers: [...matchers.values()],
      quorum: 0.5,
    });

  it("cannot name an icon by text alone, and the verifiers catch the attempt", async () => {
    const { kept, counts } = await verify("text");
    expect(kept.map(({ plans }) => plans.map(({ description }) => description))).toEqual([
      ['"Save"', 'the button "Save"'],
      [],
    ]);
    expect(planQuality(counts)).toEqual({ purity: 3 / 4, diversity: 1, coverage: 0.5 });
  });

  it("keep only the unambiguous wordings of the rich describers", async () => {
    const descriptions = (await verify("rich")).kept[1].plans.map(({ description }) => description);
    expect(descriptions).toEqual([
      'the trash image in the row of "Grace"',
      'the image after "Grace"',
      "the 2nd image",
    ]);
  });

  it("have grounders with different blind spots", async () => {
    const answers = (description) =>
      Promise.all(
        [...matchers.values()].map(
          async (matcher) =>
            (await matcher.ground([{ description, screen: { elements } }]))[0].element,
        ),
      );
    expect(await answers("the 2nd image")).toEqual(["bin2", "bin1", "bin2"]);
    expect(await answers('the trash image in the row of "Grace"')).toEqual([
      "bin1",
      "bin2",
      "bin2",
    ]);
  });
});

describe("collapse warnings", () => {
  const group = (...plans) =>
    plans.map(([description, reward]) => ({
      plan: { type: "click", value: "", description },
      reward,
    }));
  const warningsFor = (...groups) => collapseWarnings(groupHealth(groups));

  it("stay silent when groups are flat because they are right", () => {
    const groups = [...Array(9).fill(group(["a", 1], ["a", 1])), group(["a", 0], ["b", 0])];
    expect(groupHealth(groups)).toMatchObject({ flatRight: 0.9, flatWrong: 0.1 });
    expect(warningsFor(...groups)).toEqual([]);
  });

  it("name plans that have grown alike", () => {
    expect(warningsFor(group(["a", 0], ["a", 0]), group(["a", 1], ["b", 0]))).toEqual([
      expect.stringContaining("grown alike: 50%"),
    ]);
  });

  it("name a reward that does not depend on the plan", () => {
    expect(warningsFor(...Array(20).fill(group(["a", 1], ["b", 1])))).toEqual([
      expect.stringContaining("does not depend"),
    ]);
  });
});
