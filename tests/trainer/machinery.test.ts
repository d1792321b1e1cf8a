import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { endExperiment, resumeExperiment } from "../../packages/db/src/queries/runs/experiments.ts";
import { eventually, isAlive, lora, openLab, parentOf, tiny, trainers } from "./testing/lab.ts";
import { startScriptedVllm } from "./testing/scripted-vllm.ts";

let lab;
let vllm;
beforeAll(async () => {
  const folder = join(tiny.base, "adapters");
  const plan = (words) => `<plan>"${words}"</plan><type>click</type><value></value>`;
  vllm = await startScriptedVllm({
    base: tiny.base,
    folder,
    answer: ({ messages }, choice) =>
      messages[0].content[0].text.includes("find elements")
        ? "(250,500)"
        : [plan("Stop"), plan("Go"), "no idea"][choice % 3],
  });
  lab = await openLab({
    TANDEM_RUNNERS: "1",
    TANDEM_GPUS: "absent",
    TANDEM_VLLM_URL: vllm.url,
    TANDEM_VLLM_FOLDER: folder,
    TANDEM_VLLM_SERVER_FOLDER: "/shared",
  });
});
afterAll(async () => {
  await lab.close();
  vllm.close();
});

const fineTuning = {
  recipe: "fine-tune",
  dataset: "signs",
  endToEnd: true,
  start: { planner: tiny },
  lora,
  batchSize: 1,
};
const lossesOf = (id) => lab.curve(id, "Training loss", "planner");

it("ends the trainer on a cancel or with its runner, and resumes from a checkpoint", async () => {
  const id = await lab.submit({ ...fineTuning, steps: 400 });
  await eventually(async () => (await lossesOf(id)).some(({ x }) => x > 40));
  const [cancelled] = trainers();
  await endExperiment(lab.store.db, id, { status: "cancelled" });
  await eventually(() => !isAlive(cancelled));
  const reached = (await lossesOf(id)).length;
  expect(reached).toBeLessThan(50);

  await resumeExperiment(lab.store, id);
  await eventually(async () => (await lossesOf(id)).length > reached);
  const [orphan] = trainers();
  process.kill(parentOf(orphan), "SIGKILL");
  await eventually(() => !isAlive(orphan));

  expect(await lab.ending(id)).toMatchObject({ status: "succeeded" });
  expect((await lab.logOf(id)).match(/resumes from its checkpoint at step \d+/g)).toHaveLength(2);
  expect(await lossesOf(id)).toHaveLength(50);
  expect(await readdir(join(lab.config.home, "checkpoints"))).toEqual([]);
});

it("asks for a GPU, and says so when PyTorch finds none", async () => {
  const run = await lab.run({ ...fineTuning, steps: 1, lora: { ...lora, gpus: 1 } });
  expect(run).toMatchObject({
    status: "failed",
    error: expect.stringContaining("PyTorch finds no GPU"),
  });
  expect(await lab.rows("select attempts from jobs where gpus = 1")).toEqual([{ attempts: 1 }]);
});

it("names the settings to lower when memory runs out", async () => {
  const processor = { size: { shortest_edge: 1e15, longest_edge: 1e16 } };
  const run = await lab.run({
    ...fineTuning,
    steps: 1,
    start: { planner: { ...tiny, processor } },
  });
  expect(run.error).toMatch(/ran out of memory. Lower lora.microBatch or lora.maxPixels/);
});

it("has vLLM sample every new policy and answer with the saved adapters", async () => {
  vllm.asked.length = 0;
  const run = await lab.run({
    recipe: "co-epg",
    firstPools: "text",
    baseline: "first",
    dataset: "signs",
    start: { planner: tiny, grounder: tiny },
    lora,
    ...{ rounds: 1, plannerSteps: 1, grounderSteps: 1, batchSize: 2, samples: 1 },
    grpo: { steps: 6, groupSize: 3, failIfFlat: true },
  });
  expect(run).toMatchObject({ status: "succeeded", error: null });
  expect(run.metrics.stepSuccess.value).toBe(0.5);
  expect(await lab.logOf(run.id)).toContain("6 gradient steps on cpu, sampled by vLLM");
  expect(trainers()).toEqual([]);

  const sampled = vllm.asked.filter(({ n }) => n === 3);
  expect(sampled).toHaveLength(6);
  expect(new Set(sampled.map(({ weights }) => weights)).size).toBe(3);
  expect(sampled.filter(({ model }) => vllm.adapters.has(model))).toEqual([]);
  expect(sampled[0].messages[1].content[0].image_url.url).toMatch(/^data:image\/png;base64,/);
  const [{ weights }] = await lab.rows(
    "select weights from models join agents on planner_id = models.id where agents.name = 'co-epg'",
  );
  expect(vllm.asked.map(({ model }) => model)).toContain(`tandem-${weights}`);
});
