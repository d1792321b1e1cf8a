import { endExperiment, listLiveWorkers } from "@tandem/db";
import pino from "pino";
import { expect, onTestFinished, test } from "vitest";
import { eventually, openTestLab } from "../../../tests/recipes/testing/lab.ts";
import { parseGpus } from "./gpus.ts";
import { handlers } from "./jobs/index.ts";
import { startWorker } from "./worker.ts";

test("a worker offers the visible GPUs that nvidia-smi lists, by UUID", () => {
  const table = "0, GPU-aa11, NVIDIA H100, 81559\n1, GPU-bb22, NVIDIA GB10, [N/A]\n";
  const second = { id: "GPU-bb22", name: "NVIDIA GB10", mebibytes: null };
  expect(parseGpus(table)).toEqual([
    { id: "GPU-aa11", name: "NVIDIA H100", mebibytes: 81559 },
    second,
  ]);
  expect(parseGpus(table, ["1"])).toEqual([second]);
  expect(parseGpus(table, ["GPU-bb"])).toEqual([second]);
  expect(parseGpus(table, [])).toEqual([]);
});

test("jobs wait for a worker that has their GPUs, and then have them to themselves", async () => {
  // The two models of a new agent ask for two GPUs each, which no compact job really does.
  const { gpus: usual } = handlers.initialise;
  handlers.initialise.gpus = async () => 2;
  onTestFinished(() => {
    handlers.initialise.gpus = usual;
  });
  const lab = await openTestLab({ TANDEM_GPUS: "a", TANDEM_RUNNERS: "1" });
  onTestFinished(() => lab.close());
  const id = await lab.submit({ recipe: "explore" });
  const jobs = () => lab.rows("select * from jobs where gpus = 2 order by started_at");
  await eventually(async () => (await jobs()).length === 2);

  const large = await startWorker(
    { ...lab.config, gpus: ["b", "c", "d"] },
    pino({ level: "silent" }),
  );
  onTestFinished(() => large.stop());
  await eventually(async () => (await jobs()).every(({ status }) => status === "succeeded"));
  await endExperiment(lab.store.db, id, { status: "cancelled" });

  const [first, second] = await jobs();
  const { id: worker } = (await listLiveWorkers(lab.store.db)).find(
    ({ gpus }) => gpus.length === 3,
  );
  expect([first, second]).toMatchObject([
    { worker, attempts: 1 },
    { worker, attempts: 1 },
  ]);
  expect(new Date(second.started_at) >= new Date(first.finished_at)).toBe(true);
});
