import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { findReport, listReportSummaries } from "@tandem/db";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { eventually, openTestLab } from "./testing/lab.ts";

const experiment = {
  name: "small",
  recipe: "co-epg",
  firstPools: "text",
  rounds: 2,
  plannerSteps: 80,
  grounderSteps: 60,
  batchSize: 16,
  learningRate: 0.005,
  grpo: { steps: 40, learningRate: 0.003 },
  network: { width: 32, layers: 1, grounderLayers: 1 },
  reference: {
    tasks: ["click-option", "enter-password", "click-button"],
    rounds: 2,
    stepsPerTask: 120,
    trainingSteps: 30,
    heldOutSteps: 60,
  },
};

let lab;
let finished;
let beforeKill;
const stagesOf = (id) =>
  lab.rows(`select title, scope, key, finished_at, (select max(started_at) from jobs where stage_key = key) as started_at
    from experiment_stages join stages on key = stage_key where experiment_id = '${id}'`);

beforeAll(async () => {
  lab = await openTestLab();
  await lab.stopWorker();
  const doomed = spawn(
    process.execPath,
    ["--import", "tsx", fileURLToPath(new URL("../../apps/worker/src/main.ts", import.meta.url))],
    {
      env: { ...process.env, DATABASE_URL: lab.config.databaseUrl, TANDEM_HOME: lab.config.home },
      stdio: "ignore",
    },
  );
  const id = await lab.submit({ ...experiment, controls: true });
  try {
    await eventually(async () =>
      (await stagesOf(id)).some(({ title, started_at }) => title === "Round 2: GRPO" && started_at),
    );
  } finally {
    doomed.kill("SIGKILL");
    await once(doomed, "exit");
  }
  beforeKill = await stagesOf(id);
  await lab.startWorker();
  finished = await lab.ending(id);
}, 340_000);
afterAll(() => lab.close());

describe("co-epg", () => {
  it("resumes after its worker is killed in round 2, without repeating finished stages", async () => {
    expect(finished).toMatchObject({ status: "succeeded", agent: "small", error: null });
    const done = beforeKill.filter((stage) => stage.finished_at);
    expect(done.map(({ title }) => title)).toContain("Round 1: GRPO");
    expect(done.length).toBeLessThan(beforeKill.length);
    const stages = await stagesOf(finished.id);
    expect(stages).toEqual(expect.arrayContaining(done));
    expect(stages).toHaveLength(finished.stageCount);
  });

  it("gains over its first fine-tuned agent on held-out episodes", () => {
    expect(finished.metrics.gainOverFirstAgent.value).toBeGreaterThan(0);
    expect(finished.metrics.gain).toEqual(finished.metrics.gainOverPlainFineTuning);
    expect(Object.keys(finished.metrics)).toEqual(
      expect.arrayContaining([
        "stepSuccess",
        "gainOverPlainFineTuning",
        "gainOverEndToEnd",
        "gainFromOtherPools",
      ]),
    );
  });

  it("shows its controls, the gain by task, and groups with every grounder's vote", async () => {
    const { db } = lab.store;
    const own = (await listReportSummaries(db, finished.id)).filter(({ scope }) => scope === "");
    const reports = await Promise.all(own.map(({ id }) => findReport(db, finished.id, id)));
    expect(reports.map(({ title }) => title)).toEqual([
      "Round 1: GRPO groups",
      "Round 2: GRPO groups",
      "Beside its controls",
      "Gain by task",
    ]);
    const voted = reports[0].groups
      .flatMap(({ plans }) => plans)
      .filter(({ votes }) => votes.length > 0);
    expect(voted.length).toBeGreaterThan(0);
    for (const { votes, reward } of voted) {
      expect(votes).toHaveLength(3);
      expect(votes.reduce((total, { hit, weight }) => total + hit * weight, 0)).toBeCloseTo(
        reward,
        6,
      );
    }
  });

  it("sweeps its ablations, computing the stages that they share once", async () => {
    const variants = {
      full: {},
      "no GRPO": { "grpo.steps": 0 },
      "one grounder": { "reward.grounders": "trained" },
    };
    const sweep = await lab.run({ ...experiment, name: "sweep", rounds: 1, sweep: { variants } });
    expect(sweep).toMatchObject({ status: "succeeded", error: null });

    const stages = await stagesOf(sweep.id);
    const keysOf = (ending) =>
      new Set(stages.filter(({ title }) => title.endsWith(ending)).map(({ key }) => key));
    expect(stages).toHaveLength(sweep.stageCount);
    expect(keysOf("Round 1: fine-tune the planner").size).toBe(1);
    expect(keysOf("Round 1: GRPO").size).toBe(2);
    const table = (await listReportSummaries(lab.store.db, sweep.id)).find(
      ({ title }) => title === "Sweep",
    );
    const against = table.columns.findIndex(({ label }) => label.startsWith("Against"));
    expect(table.rows.map(({ label, cells }) => [label, Boolean(cells[against])])).toEqual([
      ["full", false],
      ["no GRPO", true],
      ["one grounder", true],
    ]);
  });
});
