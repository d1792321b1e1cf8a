import { Random, range } from "@tandem/core/common";
import { submissionTarget } from "@tandem/core/experiments";
import {
  findDataset,
  labAuthor,
  listResultViews,
  submitPredictions,
  submitRescoring,
} from "@tandem/db";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { importFiles, lines } from "./testing/datasets.ts";
import { openTestLab } from "./testing/lab.ts";

const fruits = ["apple", "pear", "plum", "lime", "mango", "peach", "melon", "grape"];
const button = (text, row) => ({
  id: text,
  role: "button",
  text,
  states: ["clickable"],
  box: [0, row * 30, 200, row * 30 + 20],
});
const clickOn = (episode, instruction, elements, { id, box }, more) => ({
  episode,
  index: 0,
  instruction,
  screen: { width: 400, height: elements.length * 30, elements },
  action: { type: "click", point: [box[0] + 5, box[1] + 5] },
  target: { elements: [id], boxes: [box] },
  ...more,
});

/** Only the step's own instruction says which fruit is meant. */
function shopStep(split, number) {
  const random = new Random(split, number);
  const elements = random.shuffled(fruits).slice(0, 4).map(button);
  const target = random.pick(elements);
  return clickOn(`${split}${number}`, "Buy some fruit", elements, target, {
    split,
    stepInstruction: `Click ${target.text}`,
    tags: { site: number % 4 === 0 ? "market" : "shop" },
  });
}
const testSteps = range(40).map((number) => shopStep("test", number));

/** A tall page of 400 elements. On every fourth, the instruction does not name the target. */
function catalogueStep(number) {
  const elements = range(400).map((row) =>
    button(row === 300 + number ? "mango" : `Item ${row}`, row),
  );
  const instruction = number % 4 === 0 ? "Buy some fruit" : "Click mango";
  return clickOn(`page${number}`, instruction, elements, elements[300 + number]);
}

const network = { width: 32, layers: 1, grounderLayers: 1 };
const training = { recipe: "fine-tune", dataset: "shop", network, batchSize: 16 };

let lab;
let trained;
const resultOf = async ({ id, error }) => {
  expect(error).toBeNull();
  return (await listResultViews(lab.store.db, { experimentId: id }))[0];
};
const evaluate = async (settings) =>
  resultOf(await lab.run({ recipe: "evaluate", agent: "low", dataset: "shop", ...settings }));
const rescore = async (result, protocol) =>
  resultOf(
    await lab.ending((await submitRescoring(lab.store, result, protocol, labAuthor("test"))).id),
  );

beforeAll(async () => {
  lab = await openTestLab();
  const train = range(300).map((number) => shopStep("train", number));
  await importFiles(lab, "shop", { "shop.jsonl": lines([...train, ...testSteps]) });
  await importFiles(lab, "catalogue", { "pages.jsonl": lines(range(8).map(catalogueStep)) });
  trained = await lab.run({ ...training, name: "low", level: "low", steps: 150 });
});
afterAll(() => lab.close());

describe("fine-tune on an imported dataset", () => {
  it("gains on a carved tenth that it did not train on", async () => {
    const { board, metrics, trainedOnThese } = await resultOf(trained);
    expect(board).toMatchObject({ split: "validation", level: "low" });
    expect(metrics.stepSuccess.n).toBeGreaterThan(15);
    expect(metrics.stepSuccess.n).toBeLessThan(45);
    expect(trainedOnThese).toBe(false);
    expect(trained.metrics.gain.low).toBeGreaterThan(0);
  });

  it("refuses the test split, and marks an agent that was allowed it", async () => {
    const onTest = { ...training, name: "peeked", split: "test", steps: 5 };
    await expect(lab.submit(onTest)).rejects.toThrow("trainOnTest");
    expect((await lab.run({ ...onTest, trainOnTest: true })).status).toBe("succeeded");
    const result = await evaluate({ agent: "peeked" });
    expect(result).toMatchObject({ trainedOnThese: true, unrankedBecause: null });
    const { secondsPerStep } = result;
    expect(secondsPerStep).toBeGreaterThan(0);
    expect(await rescore(result, "mind2web")).toMatchObject({
      trainedOnThese: true,
      cost: 0,
      secondsPerStep,
    });
  });
});

describe("evaluate on an imported dataset", () => {
  it("shows a step's own instruction only at the low level", async () => {
    const [low, high] = await Promise.all([evaluate({ level: "low" }), evaluate({})]);
    expect(low).toMatchObject({ unrankedBecause: null, trainedOnThese: false });
    expect(low.board).toMatchObject({ split: "test", screenRule: null });
    expect(low.metrics.stepSuccess.value).toBeGreaterThan(0.85);
    expect(high.metrics.stepSuccess.value).toBeLessThan(0.55);
    expect(high.boardKey).not.toBe(low.boardKey);
  });

  it.each([
    [{ limit: 7 }, 7],
    [{ tags: { site: "market" } }, 10],
  ])("never ranks the trial %j, also when scored again", async (settings, steps) => {
    const trial = await evaluate(settings);
    for (const { metrics, unrankedBecause } of [trial, await rescore(trial, "screenspot")]) {
      expect(metrics.stepSuccess.n).toBe(steps);
      expect(unrankedBecause).toContain("trial");
    }
  });

  it.each([
    [{ tags: { site: "markt" } }, 'Did you mean "market"?'],
    [{ split: "tset" }, 'Did you mean "test"?'],
    [{ dataset: "catalogue", level: "low" }, "level: "],
  ])("refuses %j before it is queued", async (settings, message) => {
    await expect(evaluate(settings)).rejects.toThrow(message);
  });

  it("cuts tall, crowded pages down, and keeps the rule and its recall with the result", async () => {
    const screenRule = { candidates: 20, tileHeight: 2000 };
    const result = await evaluate({ dataset: "catalogue", screenRule });
    expect(result.board.screenRule).toMatch(/^top 20 .* 2000 px$/);
    expect(result.metrics.rankerRecall).toMatchObject({ value: 0.75, n: 8 });

    const again = await rescore(result, "mind2web");
    expect(again).toMatchObject({
      agentId: result.agentId,
      board: { ...result.board, protocol: "mind2web" },
      metrics: { rankerRecall: result.metrics.rankerRecall },
    });
    const stages = await lab.rows(
      `select operation from stages join experiment_stages on key = stage_key where experiment_id = '${again.experimentId}'`,
    );
    expect(stages).toEqual([{ operation: "score" }]);
  });
});

it("refuses to train on a demonstration whose target is cut, unless told to skip it", async () => {
  const steps = range(4).map((number) => ({ ...catalogueStep(number), split: "train" }));
  await importFiles(lab, "demonstrated", { "steps.jsonl": lines(steps) });
  const settings = { ...training, dataset: "demonstrated", steps: 2 };
  const refused = await lab.run({ ...settings, name: "refused" });
  expect(refused.error).toContain(`index 0 of the episode "page0" (button "mango")`);
  const screenRule = { cutTargets: "skip" };
  expect((await lab.run({ ...settings, name: "skipping", screenRule })).error).toBeNull();
});

describe("submitted predictions", () => {
  async function submit(predictions) {
    const target = submissionTarget(await findDataset(lab.store.db, "shop"), { level: "high" });
    const { id } = await submitPredictions(
      lab.store,
      { name: "theirs", target, predictions },
      labAuthor("t"),
    );
    return lab.ending(id);
  }
  const scored = async (predictions) => resultOf(await submit(predictions));
  const answers = testSteps.map(({ episode, index, action }) => ({ episode, index, action }));

  it("rank only when complete", async () => {
    expect(await scored(answers)).toMatchObject({
      entrant: "theirs",
      agentId: null,
      unrankedBecause: null,
      metrics: { stepSuccess: { value: 1, n: 40 } },
    });
    expect(await scored(answers.slice(10))).toMatchObject({
      unrankedBecause: "10 of 40 steps have no prediction.",
      metrics: { stepSuccess: { value: 0.75, n: 40 } },
    });
  });

  it("get no result in another coordinate space", async () => {
    const action = { type: "click", point: [0.5, 0.25] };
    const run = await submit(answers.map((answer) => ({ ...answer, action })));
    expect(run).toMatchObject({ status: "failed", error: expect.stringContaining("from 0 to 1") });
    expect(await listResultViews(lab.store.db, { experimentId: run.id })).toEqual([]);
  });
});
