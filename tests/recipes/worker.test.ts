import { episodeSchema } from "@tandem/core/agents";
import { endExperiment, findDataset, getJson, readShard, resumeExperiment } from "@tandem/db";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { eventually, openTestLab } from "./testing/lab.ts";

const network = { width: 32, layers: 1, grounderLayers: 1 };
const small = {
  name: "small",
  recipe: "explore",
  rounds: 2,
  stepsPerTask: 30,
  trainingSteps: 60,
  finalSteps: 60,
  synthetic: 0,
  grounderSteps: 60,
  network,
};

let lab;
let explored;
beforeAll(async () => {
  lab = await openTestLab();
  explored = await lab.run(small);
});
afterAll(() => lab.close());

const stagesOf = (id) =>
  lab.rows(
    `select title, reused, key, finished_at from experiment_stages join stages on key = stage_key where experiment_id = '${id}' order by position`,
  );
const runningJob = (steps) =>
  eventually(
    async () =>
      (
        await lab.rows(
          `select * from jobs where status = 'running' and input->>'steps' = '${steps}'`,
        )
      )[0],
  );

describe("explore", () => {
  it("yields an agent that beats its untrained start, both ranked", async () => {
    expect(explored).toMatchObject({ status: "succeeded", agent: "small", error: null });
    expect(explored.metrics.successRate.n).toBe(60);
    expect(explored.metrics.gain.value).toBeGreaterThan(0.1);
    const results = await lab.rows(
      `select entrant, trained_on_these from results where unranked_because is null and experiment_id = '${explored.id}' order by entrant`,
    );
    expect(results).toEqual([
      { entrant: "small", trained_on_these: true },
      { entrant: "small-untrained", trained_on_these: false },
    ]);
  });

  it("yields a dataset from training seeds only", async () => {
    const dataset = await findDataset(lab.store.db, "small");
    const steps = (
      await Promise.all(
        dataset.manifest.splits.train.map((shard) => readShard(lab.store.blobs, shard)),
      )
    ).flat();
    expect(steps.length).toBe(dataset.statistics.train.steps);
    expect(steps.length).toBeGreaterThan(30);
    expect(Math.max(...steps.map(({ episode }) => Number(episode.split("/")[1])))).toBeLessThan(
      900_000,
    );
  });

  it("runs as many stages as it announced, and shares them with a repeat", async () => {
    expect((await stagesOf(explored.id)).length).toBe(explored.stageCount);
    const again = await lab.run({ ...small, name: "again" });
    expect(again.metrics).toEqual(explored.metrics);
    expect((await stagesOf(again.id)).every(({ reused }) => reused)).toBe(true);
  });
});

describe("evaluate", () => {
  it("plays a seed the same way in other processes and after other episodes", async () => {
    await lab.stopWorker();
    await lab.startWorker();
    const repeat = await lab.run({
      recipe: "evaluate",
      agent: "small",
      seeds: [1000003, 1000001],
      screenshots: false,
    });
    const played = async (id, title) => {
      const { key } = (await stagesOf(id)).find((stage) => stage.title === title);
      const rows = await lab.rows(
        `select blob from episodes where stage_key = '${key}' and seed in (1000001, 1000003) order by task, seed`,
      );
      const episodes = await Promise.all(
        rows.map(({ blob }) => getJson(lab.store.blobs, blob, episodeSchema)),
      );
      return episodes.map(({ task, reward, steps }) => ({
        task,
        reward,
        actions: steps.map(({ action }) => action),
      }));
    };
    const second = await played(repeat.id, "Evaluate small");
    expect(second).toHaveLength(24);
    expect(second).toEqual(await played(explored.id, "Evaluate small"));
    const [result] = await lab.rows(
      `select unranked_because from results where experiment_id = '${repeat.id}'`,
    );
    expect(result.unranked_because).toMatch(/Only seeds/);
  });

  it("refuses a missing agent before it is queued", async () => {
    await expect(lab.submit({ recipe: "evaluate", agent: "smal" })).rejects.toThrow(
      'agent: unknown agent "smal". Did you mean "small"?',
    );
  });
});

describe("a run that is disturbed", () => {
  const training = { recipe: "fine-tune", dataset: "small", network, batchSize: 4 };

  it("drops its jobs when cancelled", async () => {
    const id = await lab.submit({ ...training, steps: 1_000_000 });
    await runningJob(1_000_000);
    await endExperiment(lab.store.db, id, { status: "cancelled" });
    await eventually(
      async () => (await lab.rows("select 1 from jobs where status = 'running'")).length === 0,
    );
    expect((await lab.ending(id)).status).toBe("cancelled");
  });

  it("goes on after a cancel and a restart, without repeating finished stages", async () => {
    const id = await lab.submit({ ...training, name: "resumed", steps: 900, seed: 5 });
    await runningJob(900);
    const finished = (await stagesOf(id)).filter((stage) => stage.finished_at);
    await endExperiment(lab.store.db, id, { status: "cancelled" });
    await lab.stopWorker();
    await resumeExperiment(lab.store, id);
    await lab.startWorker();

    expect(await lab.ending(id)).toMatchObject({ status: "succeeded", agent: "resumed" });
    expect(finished).toHaveLength(2);
    expect(await stagesOf(id)).toEqual(expect.arrayContaining(finished));
  });

  it("fails with the stage and the cause when a file is lost", async () => {
    await lab.rows(
      `update models set weights = repeat('0', 64) where id = (select planner_id from agents where name = 'small-untrained')`,
    );
    const failed = await lab.run({ ...training, agent: "small-untrained", steps: 3 });
    expect(failed.status).toBe("failed");
    expect(failed.error).toMatch(/^Train the planner: Blob 0+ is missing/);
  });
});
