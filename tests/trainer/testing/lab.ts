import { execFileSync } from "node:child_process";
import { vi } from "vitest";
import { isFinished } from "../../../packages/core/src/experiments/experiment.ts";
import { findExperiment } from "../../../packages/db/src/queries/runs/experiments.ts";
import { startImport } from "../../recipes/testing/datasets.ts";
import { openTestLab } from "../../recipes/testing/lab.ts";
import { signs } from "./signs.ts";

/** Not its architecture's dialect, whose longer answers would take more steps to learn. */
export const tiny = { base: process.env.TANDEM_TEST_MODEL, dialect: "qwen2-vl" };
export const lora = {
  gpus: 0,
  rank: 8,
  alpha: 16,
  learningRate: 0.005,
  microBatch: 8,
  maxTokens: 32,
};

export const eventually = (check) => vi.waitUntil(check, { timeout: 1_100_000, interval: 200 });

/** A lab that has the dataset `signs`, and the patience for Python. */
export async function openLab(environment = {}) {
  const lab = await openTestLab({ TANDEM_RUNNERS: "2", ...environment });
  const ending = (id) =>
    eventually(async () => {
      const experiment = await findExperiment(lab.store.db, id);
      return isFinished(experiment.status) && experiment;
    });
  await ending(await startImport(lab, "signs", await signs()));
  return {
    ...lab,
    ending,
    run: async (document) => ending(await lab.submit(document)),
    curve: async (id, chart, series) =>
      lab.rows(`select distinct owner, x, y from curve_points join experiment_stages on owner = stage_key
        where experiment_id = '${id}' and chart = '${chart}' and series = '${series}' order by x`),
    logOf: async (id) =>
      (await lab.rows(`select message from logs where experiment_id = '${id}' order by id`))
        .map(({ message }) => message)
        .join("\n"),
  };
}

/** The ids of the trainer's processes below this one. */
export function trainers() {
  const rows = execFileSync("ps", ["-eww", "-o", "pid=,ppid=,args="], { encoding: "utf8" })
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  const parents = new Map(rows.map(([pid, parent]) => [pid, parent]));
  const isOwn = (pid) =>
    pid !== undefined && (Number(pid) === process.pid || isOwn(parents.get(pid)));
  return rows
    .filter((row) => row.includes("tandem_trainer") && isOwn(row[0]))
    .map(([pid]) => Number(pid));
}

export function isAlive(pid) {
  try {
    return !execFileSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).includes(
      "Z",
    );
  } catch {
    return false;
  }
}

export const parentOf = (pid) => Number(execFileSync("ps", ["-o", "ppid=", "-p", String(pid)]));
