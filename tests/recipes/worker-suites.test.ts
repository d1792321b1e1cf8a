import { setTimeout as sleep } from "node:timers/promises";
import { environmentKinds, selectTasks } from "@tandem/core/environments";
import {
  announceWorker,
  findWorkerFor,
  listLiveWorkers,
  listWorkerSuites,
  resolveSuite,
  retireWorker,
} from "@tandem/db";
import { afterAll, expect, test } from "vitest";
import { runtimes } from "../../apps/worker/src/environments/runtimes.ts";
import { eventually, openTestLab } from "./testing/lab.ts";

let shelf = { version: "none", suites: [], problems: [] };
const fruit = (version) => ({
  name: "shelf/fruit",
  tasks: ["shelf/fruit/fig"],
  leftOut: [{ task: "shelf/fruit/plum", reason: "it passes with no action" }],
  protocol: "checker",
  maxSteps: 7,
  version,
});

environmentKinds.push({
  name: "shelf",
  taskId: /^(?<suite>shelf\/\w+)\/(?<name>\w+)$/,
  suites: {},
  reservedNames: /^shelf(\/|$)/i,
  workerSetup: "Set TANDEM_SHELF on a worker.",
  protocols: ["checker"],
  disposable: true,
});
runtimes.shelf = {
  fingerprint: { name: "shelf", read: () => shelf.version },
  // Slower than the queue, which brings a waiting run as soon as the worker starts.
  suites: () => sleep(300, shelf),
};

const lab = await openTestLab({ TANDEM_RUNNERS: "1" });
const { db } = lab.store;
afterAll(() => lab.close());

const submit = () => lab.submit({ recipe: "explore", suite: "shelf/fruit" });
const onShelf = async () => (await listWorkerSuites(db)).find(({ name }) => name === "shelf/fruit");

test("a suite that no worker has is refused, with what to set", async () => {
  await expect(submit()).rejects.toThrow(
    'no worker has the suite "shelf/fruit". Set TANDEM_SHELF on a worker.',
  );
});

test("a worker tells the lab its suites when its files change, and why others are missing", async () => {
  shelf = { version: "1", suites: [fruit("1")], problems: ["nuts/suite.yaml is empty."] };
  const suite = await eventually(onShelf);
  expect(suite).toMatchObject({ tasks: ["shelf/fruit/fig"], maxSteps: 7 });
  await expect(resolveSuite(db, "shelf/nuts")).rejects.toThrow(/says: nuts\/suite.yaml is empty/);
  expect(() => selectTasks(suite, ["plum"], "tasks")).toThrow(
    '"plum" is left out of shelf/fruit: it passes with no action.',
  );
});

test("an outside agent's episode goes to the worker that has its task", async () => {
  const [{ id }] = await listLiveWorkers(db);
  await announceWorker(db, { id: "bare", host: "far", runners: 1 });
  expect(await findWorkerFor(db, "shelf/fruit/fig")).toBe(id);
  expect(await findWorkerFor(db, "click-button")).toBeUndefined();
  await retireWorker(db, "bare");
});

test("a run waits for a worker, and is never played on another version of its suite", async () => {
  const first = await onShelf();
  await lab.stopWorker();
  const queued = await submit();
  shelf = { version: "2", suites: [fruit("2")], problems: [] };
  await lab.startWorker();
  expect((await lab.ending(queued)).error).toContain("as it was when this run was submitted");
  expect((await resolveSuite(db, "shelf/fruit")).hash).not.toBe(first.hash);
  expect(await resolveSuite(db, first.hash)).toEqual(first);
});
