import { episodeSchema } from "@tandem/core/agents";
import { getJson, listReportSummaries } from "@tandem/db";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { addTestEndpoint } from "../../apps/worker/src/models/endpoint/testing/endpoints.ts";
import { startScriptedServer } from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { openTestLab } from "./testing/lab.ts";

const tasks = ["click-option", "enter-password", "click-widget"];
const small = {
  demonstrations: 2,
  plannerSteps: 30,
  grounderSteps: 60,
  criticSteps: 100,
  reinforceSteps: 5,
  batchSize: 16,
  learningRate: 0.005,
  network: { width: 32, layers: 1, grounderLayers: 1 },
};
const onItsSteps = { ...small, dataset: "guided" };

let lab;
let judgeServer;
let guided;
beforeAll(async () => {
  let asked = 0;
  judgeServer = await startScriptedServer(() =>
    asked++ % 2 ? "I cannot say." : '{"right": false, "correctionRight": false, "complete": false}',
  );
  lab = await openTestLab();
  await addTestEndpoint(lab.store, judgeServer, { name: "scripted", role: "judge" });
  const reference = {
    suite: "miniwob",
    tasks,
    rounds: 2,
    stepsPerTask: 120,
    trainingSteps: 30,
    heldOutSteps: 60,
  };
  guided = await lab.run({
    ...small,
    name: "guided",
    recipe: "train-critic",
    reference,
    judge: { kind: "reference" },
  });
});
afterAll(async () => {
  await lab.close();
  await judgeServer.close();
});

const logOf = async (id) =>
  (await lab.rows(`select message from logs where experiment_id = '${id}' order by id`))
    .map(({ message }) => message)
    .join("\n");
async function expectComplete(experiment) {
  expect(experiment).toMatchObject({ status: "succeeded", error: null });
  expect(
    await lab.rows(`select 1 from experiment_stages where experiment_id = '${experiment.id}'`),
  ).toHaveLength(experiment.stageCount);
}

describe("train-critic", () => {
  it("yields a critic that beats chance and helps, between first candidate and oracle", async () => {
    await expectComplete(guided);
    const { criticAccuracy, firstCandidate, stepSuccess, oracle, gain } = guided.metrics;
    expect(criticAccuracy.value).toBeGreaterThan(0.65);
    expect(gain.value).toBeGreaterThan(0);
    expect(gain.value).toBeCloseTo(stepSuccess.value - firstCandidate.value, 10);
    expect(oracle.value).toBeGreaterThanOrEqual(stepSuccess.value);
    const [table] = await listReportSummaries(lab.store.db, guided.id);
    expect(table.rows.map(({ cells }) => cells[0] !== null)).toEqual(Array(5).fill(true));
  });

  it("guides live, with retries on a board of their own and every candidate stored", async () => {
    const run = await lab.run({
      recipe: "evaluate",
      agent: "guided",
      suite: "miniwob",
      tasks,
      seeds: [900000, 900001],
      attempts: 2,
    });
    await expectComplete(run);
    expect(Object.keys(run.metrics)).toEqual([
      "successRate",
      "firstCandidate",
      "gain",
      "plainAttempts",
    ]);
    expect(
      await lab.rows(
        `select board->>'attempts' as attempts from results where experiment_id = '${run.id}'`,
      ),
    ).toEqual([{ attempts: "2" }]);
    const [{ blob }] = await lab.rows(
      `select blob from episodes join experiment_stages using (stage_key) where experiment_id = '${run.id}' and title = 'Evaluate guided' and task = 'click-option'`,
    );
    const [step] = (await getJson(lab.store.blobs, blob, episodeSchema)).steps;
    expect(step.candidates.length).toBeGreaterThan(1);
    expect(step.critique.score).toBe(
      Math.max(...step.candidates.map(({ critique }) => critique.score)),
    );
  });

  it("labels by replay in the real browser", async () => {
    const run = await lab.run({
      ...onItsSteps,
      recipe: "train-critic",
      criticSteps: 5,
      judge: { kind: "replay", rollouts: 1, share: 0.08 },
    });
    await expectComplete(run);
    expect(await logOf(run.id)).toMatch(/Self-play: the judge labelled [1-9]/);
    expect(await logOf(run.id)).not.toMatch(/unlabelled/);
  });
});

describe("reflux", () => {
  it("gains over round 0, raises disagreements, and takes settled ones into the next round", async () => {
    const first = await lab.run({ ...onItsSteps, recipe: "reflux", rounds: 1, plannerSteps: 60 });
    await expectComplete(first);
    expect(first.metrics.gain.value).toBeGreaterThan(0);
    expect(await logOf(first.id)).toMatch(/Round 1's critic is (not )?promoted/);

    const settled = await lab.rows(
      "update reviews set settled_as = not (label->>'right')::boolean returning id",
    );
    expect(settled.length).toBeGreaterThan(0);
    const second = await lab.run({
      ...onItsSteps,
      recipe: "reflux",
      rounds: 1,
      plannerSteps: 60,
      criticFlow: false,
    });
    await expectComplete(second);
    expect(await logOf(second.id)).toContain(
      `${settled.length} labels of team members override the judge`,
    );
    const [{ reused }] = await lab.rows(
      `select reused from experiment_stages where experiment_id = '${second.id}' and title = 'Round 1: train the planner'`,
    );
    expect(reused).toBe(false);
  });

  it("counts what an endpoint judge fails on, and labels none of it", async () => {
    const run = await lab.run({
      ...onItsSteps,
      recipe: "reflux",
      rounds: 1,
      criticSteps: 5,
      judge: { kind: "endpoint", model: "scripted", share: 0.2 },
    });
    await expectComplete(run);
    const outputs = await lab.rows(
      `select output->'counts' as counts from stages where input->'judge'->>'kind' = 'endpoint'`,
    );
    const unlabelled = outputs.reduce((total, { counts }) => total + counts.unlabelled, 0);
    expect(unlabelled).toBeGreaterThanOrEqual(Math.floor(judgeServer.requests.length / 2));
    expect(await logOf(run.id)).toMatch(/the judge left \d+ actions unlabelled/);
  });
});
