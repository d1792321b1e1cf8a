import { describe, expect, it } from "vitest";
import { breaksRule, observeSteps } from "../../agents/index.ts";
import { fixedPlanner, lockEnvironment } from "../../agents/testing/lock.ts";
import { mean, Random, range } from "../../common/index.ts";
import { EnvironmentError, PageError } from "../../environments/index.ts";
import { summariseHistory } from "../../gui/index.ts";
import { balancedAccuracy } from "./assessment.ts";
import { squaredError, verdictReinforcement } from "./critic-loss.ts";
import { endorsedEpisodes, endorsedSteps } from "./labelled-steps.ts";
import { demonstrationLabels, pickEpisodes } from "./negatives.ts";
import { referenceJudge } from "./reference-judge.ts";
import { ReplayJudge } from "./replay-judge.ts";
import { isDisputed, recordOf, selfPlay } from "./self-play.ts";

const click = (element) => ({ type: "click", element });
const elements = [
  { id: "name", role: "textbox", label: "Name", states: ["editable"] },
  { id: "mail", role: "textbox", label: "Mail", states: ["editable"] },
  { id: "send", role: "button", text: "Send now", states: ["clickable"] },
];
const form = (episode, word, task = "form") => ({
  episode,
  index: 0,
  instruction: `Enter "${word}"`,
  tags: { task },
  screen: { elements },
  action: { type: "type", text: word, element: "name" },
});
const steps = observeSteps(
  range(20).map((number) => form(`e${number}`, `word${number}`, number < 15 ? "form" : "other")),
);
const fieldsFirst = { kind: "before", site: "form", first: "textbox", target: "send" };

describe("rules", () => {
  it("forbid a target until every first thing is dealt with", () => {
    const breaks = (history) =>
      breaksRule(elements[2], { screen: { elements }, history }, [fieldsFirst]);
    expect([breaks([]), breaks([click("name")]), breaks([click("name"), click("mail")])]).toEqual([
      true,
      true,
      false,
    ]);
  });

  it("make the hard negatives of their own site", () => {
    const hard = demonstrationLabels(steps, [fieldsFirst], new Random(0)).filter(
      ({ kind }) => kind === "hard",
    );
    expect(hard[0]).toMatchObject({ right: false, action: click("send") });
    expect(hard.at(-1)).toMatchObject({ right: false, action: { type: "type", element: "mail" } });
  });
});

describe("labels from demonstrations", () => {
  it("put the right action under another episode's instruction for an easy negative", () => {
    const easy = demonstrationLabels(steps, [], new Random(0)).filter(
      ({ kind }) => kind === "easy",
    );
    expect(easy.length).toBeGreaterThan(10);
    for (const { action, altered } of easy)
      expect(altered.instruction).not.toBe(`Enter "${action.text}"`);
  });

  it("come from as many whole episodes of each task as are asked for", () => {
    const picked = pickEpisodes(steps, 3, new Random(0));
    expect(picked.map((episode) => Number(episode.slice(1)) < 15).sort()).toEqual([
      false,
      false,
      false,
      true,
      true,
      true,
    ]);
  });
});

describe("self-play", () => {
  const pressing = observeSteps([{ ...form("p", ""), action: click("send") }]);
  const panel = {
    agent: { planner: fixedPlanner(["name", "mail"]) },
    candidates: 2,
    rules: [],
    judge: referenceJudge("tandem"),
  };

  it("lets the judge endorse a critic's correction, and marks where the two disagree", async () => {
    const critiques = [
      { score: 0.9, accepted: true },
      { score: 0.1, accepted: false, correction: click("send") },
    ];
    const { labelled } = await selfPlay(pressing, {
      ...panel,
      critic: { review: async () => [critiques] },
    });
    const labels = labelled.map(({ label }) => label);
    expect(
      labels.map((label) => [label.action.element, label.right, label.source, isDisputed(label)]),
    ).toEqual([
      ["name", false, "checker", true],
      ["mail", false, "checker", false],
      ["send", true, "checker", false],
    ]);
    expect(endorsedSteps(pressing, labels).map(({ step }) => step.action)).toEqual([click("send")]);
  });

  it("leaves an action unlabelled and counted when the judge fails", async () => {
    const judge = { source: "model", rule: async () => [{ failure: "nonsense" }, { right: true }] };
    const { labelled, failures } = await selfPlay(pressing, { ...panel, judge });
    expect(labelled.map(({ label }) => [label.action.element, label.source])).toEqual([
      ["mail", "model"],
    ]);
    expect(failures).toEqual(["nonsense"]);
  });

  it("teaches the agent nothing of a step with no endorsed action, and lets a person overrule", () => {
    const label = (element, right, source) => ({
      episode: "p",
      index: 0,
      kind: "moderate",
      action: click(element),
      right,
      source,
    });
    expect(endorsedSteps(pressing, [label("name", false, "checker")])).toEqual([]);
    expect(
      endorsedSteps(pressing, [label("name", false, "person"), label("name", true, "model")]),
    ).toEqual([]);
    expect(
      endorsedSteps(pressing, [label("send", true, "model"), label("mail", true, "person")])[0].step
        .action,
    ).toEqual(click("mail"));
  });
});

it("lets no judge erase a demonstration", () => {
  const [shown] = demonstrationLabels(steps, [], new Random(0));
  const doubted = { ...shown, right: false, source: "model", kind: "moderate" };
  expect(endorsedSteps(steps, [shown, doubted])).toHaveLength(1);
});

it("endorses an episode only if each of its own actions stands as right", () => {
  const two = observeSteps(
    ["a", "b"].flatMap((episode) => [
      form(episode, "word"),
      { ...form(episode, "word"), index: 1, action: click("send") },
    ]),
  );
  const labels = demonstrationLabels(two, [], new Random(0));
  const endorsed = (...more) =>
    endorsedEpisodes(two, [...labels, ...more]).map(({ step }) => step.episode);
  const last = { episode: "b", index: 1, source: "person", kind: "moderate" };
  expect(endorsed()).toEqual(["a", "a", "b", "b"]);
  expect(
    endorsed(
      { ...last, action: click("send"), right: false },
      { ...last, action: click("mail"), right: true },
    ),
  ).toEqual(["a", "a"]);
});

describe("the replay judge", () => {
  async function ruleOn(action, changes = {}, faults = {}) {
    const environment = lockEnvironment("b");
    const { screen } = await environment.reset();
    const [observed] = observeSteps([
      {
        episode: "lock/1",
        index: 0,
        instruction: "Get in",
        screen,
        action: click("c"),
        ...changes,
      },
    ]);
    const judge = new ReplayJudge(
      { ...environment, ...faults },
      { planner: fixedPlanner(["Open"]) },
      { rollouts: 2, maxSteps: 4 },
    );
    return (
      await judge.rule([
        { observation: observed.observation, action, rules: [], record: recordOf(observed) },
      ])
    )[0];
  }

  it("accepts an action that the record did not take, if the agent can finish from it", async () => {
    expect(await ruleOn(click("b"))).toMatchObject({ right: true, complete: false });
    expect(await ruleOn(click("a"))).toMatchObject({ right: false });
    expect(await ruleOn(click("Open"))).toMatchObject({ right: false, complete: true });
  });

  it("gives no ruling on a step that it cannot restore", async () => {
    expect(await ruleOn(click("b"), { screen: { elements } })).toEqual({
      failure: "The episode does not replay",
    });
  });

  it("loses one ruling to a page that breaks, and stops when the site itself fails", async () => {
    const failing = (error) => ruleOn(click("b"), {}, { step: () => Promise.reject(error) });
    expect(await failing(new PageError("It hung"))).toEqual({ failure: "It hung" });
    await expect(failing(new EnvironmentError("Signed out"))).rejects.toThrow("Signed out");
  });
});

describe("the critic's losses", () => {
  it("differentiate the squared error by the log of the score", () => {
    expect(squaredError(0.25, true)).toEqual({ loss: 0.5625, slope: -0.375 });
  });

  it("push harder against a false accept than a false reject", () => {
    const random = new Random(0);
    const slope = (right) =>
      mean(range(20_000).map(() => verdictReinforcement(0.5, right, random).slope));
    // score × the gap between the two rewards, less the eighth that the group's mean takes back.
    expect(slope(false)).toBeCloseTo(0.5 * 1.5 * (7 / 8), 1);
    expect(slope(true)).toBeCloseTo(-0.5 * 1.2 * (7 / 8), 1);
  });
});

it("balances accuracy, so that rejecting everything scores a half", () => {
  const findings = range(100).map((number) => ({
    episode: `e${number}`,
    right: number < 10,
    accepted: false,
  }));
  expect(balancedAccuracy(findings).value).toBeCloseTo(0.5, 10);
  expect(balancedAccuracy(findings.slice(10))).toBeNull();
});

it("summarises a long history without losing what was entered", () => {
  const lines = summariseHistory([
    { type: "type", text: "Ada" },
    ...Array(6).fill(click("7")),
  ]).split("\n");
  expect(lines.slice(0, 2)).toEqual([
    'Steps 1 to 2 are left out; they entered "Ada".',
    "3. click at element 7",
  ]);
});
