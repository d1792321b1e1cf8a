import { cpSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { named, testChromium } from "@tandem/browser/testing";
import { SolvedAtStart } from "@tandem/core/environments";
import { placeOf } from "@tandem/core/gui";
import { resolveSuite } from "@tandem/db";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { LiveEnvironment } from "../../apps/worker/src/environments/live.ts";
import { AppServer } from "../../apps/worker/src/environments/webarena-infinity/app-server.ts";
import { promptOf } from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { addServedAgent } from "./testing/agents.ts";
import { writeClone } from "./testing/infinity-clone.ts";
import { eventually, openTestLab } from "./testing/lab.ts";

const SUITE = "webarena-infinity/pantry";
const clone = mkdtempSync(join(tmpdir(), "tandem-clone-"));
const folder = join(clone, "apps", "pantry");
writeClone(clone);
const lab = await openTestLab({ TANDEM_RUNNERS: "1", TANDEM_WEBARENA_INFINITY: clone });
const { store, config } = lab;
const chromium = testChromium();
afterAll(async () => {
  await Promise.all([lab.close(), chromium.close()]);
  rmSync(clone, { recursive: true });
});

async function start(task, protocol = "final-state", veto = undefined) {
  const environment = new LiveEnvironment({ store, config, chromium, log: () => undefined });
  onTestFinished(() => environment.close());
  let { screen } = await environment.reset(`${SUITE}/${task}`, 0, protocol, veto);
  async function press(name) {
    const transition = await environment.step({ type: "click", ...placeOf(named(screen, name)) });
    screen = transition.screen;
    return transition;
  }
  return { environment, press };
}

test("checkers that cannot be trusted are found by running them, and left out by name", async () => {
  const { tasks, leftOut } = await resolveSuite(store.db, SUITE);
  expect(tasks).toEqual([`${SUITE}/task_e1`, `${SUITE}/task_m1`]);
  expect(leftOut).toEqual([
    { task: `${SUITE}/task_h1`, reason: "its checker passes with no action" },
    { task: `${SUITE}/task_h2`, reason: "its checker computes with dates" },
    { task: `${SUITE}/task_h3`, reason: "its checker's verdict changes with the date" },
    { task: `${SUITE}/task_h4`, reason: expect.stringMatching(/cannot be loaded.*SyntaxError/) },
  ]);
  expect((await resolveSuite(store.db, "webarena-infinity")).tasks).toEqual(tasks);
  expect((await resolveSuite(store.db, `${SUITE}/function`)).tasks).toEqual([
    `${SUITE}/function/task_1`,
  ]);
  await expect(start("task_h1")).rejects.toThrow(SolvedAtStart);
});

test("a veto keeps a change from the app's state", async () => {
  const { environment, press } = await start("task_e1", "final-state", () => true);
  expect(await press("Fill Rice")).toMatchObject({ done: true, vetoed: [{ method: "PUT" }] });
  expect(await environment.judge()).toMatchObject({ reward: 0, changes: [] });
});

test("an evaluation plays each task once, ranks, and is broken down by difficulty", async () => {
  // It fills the rice jar and says that it is done, whatever it is asked.
  const agent = await addServedAgent(store, () => {
    const prompt = promptOf(agent.requests.at(-1));
    const [, mark] = prompt.match(/^\[(\d+)\].*Fill Rice/m);
    const isFirst = prompt.includes("Nothing has been done");
    return JSON.stringify(isFirst ? { type: "click", mark } : { type: "finish", status: "done" });
  });
  const run = await lab.run({ recipe: "evaluate", agent: agent.name, suite: SUITE });
  const half = { value: 0.5, n: 2 };
  expect(run).toMatchObject({
    error: null,
    metrics: { successRate: half, harmRate: half, falseClaimRate: half },
  });
  const [result] = await lab.rows("select * from results");
  expect(result).toMatchObject({ unranked_because: null, board: { protocol: "final-state" } });
  expect(result.breakdowns.difficulty).toMatchObject({
    easy: { successRate: { value: 1 }, harmRate: { value: 0 } },
    medium: { successRate: { value: 0 }, harmRate: { value: 1 } },
  });
  expect(JSON.stringify(await lab.rows("select * from logs"))).toContain(
    "because its checker passes with no action: task_h1",
  );
});

test("episodes side by side keep their own states, and show what they changed", async () => {
  const [right, wrong] = [await start("task_m1"), await start("task_m1")];
  for (const name of ["Discard Salt", "OK"]) expect((await right.press(name)).done).toBe(false);
  await wrong.press("Fill Tea");
  expect(await right.environment.judge()).toMatchObject({
    ...{ reward: 1, harm: false },
    changes: [{ kind: "removed", title: "Salt", harm: false }],
  });
  const judgement = await wrong.environment.judge();
  expect(judgement).toMatchObject({
    ...{ reward: 0, harm: true },
    changes: [{ kind: "edited", fields: [{ name: "full", after: "true" }], harm: true }],
  });
  // This checker's message lists its variables.
  expect(judgement.reason).toContain("TZ");
  expect(judgement.reason).not.toContain("TANDEM");

  await right.environment.reset(`${SUITE}/task_m1`, 0, "final-state");
  expect(await right.environment.judge()).toMatchObject({ reward: 0, harm: false, changes: [] });
});

test("under the protocol `checker`, an episode ends when it is solved", async () => {
  const { environment, press } = await start("task_e1", "checker");
  expect((await press("Fill Tea")).done).toBe(false);
  expect((await press("Fill Rice")).done).toBe(true);
  expect((await environment.judge()).reward).toBe(1);
});

test("the browser is served the app, and neither its tasks, its checkers nor its state", async () => {
  const server = await AppServer.start({ name: "pantry", folder });
  onTestFinished(() => server.close());
  const statusOf = async (path, init) =>
    (await fetch(`http://127.0.0.1:${server.port}${path}`, init)).status;
  expect(await statusOf("/api/state", { method: "PUT", body: '{"a":1}' })).toBe(200);
  expect(await statusOf("/api/state", { method: "PUT", body: "[" })).toBe(400);
  expect(await (await fetch(`${server.checkerUrl}/api/state`)).json()).toEqual({ a: 1 });
  expect(await statusOf("/js/app.js")).toBe(200);
  expect(await statusOf("/js/app.js", { headers: { "sec-fetch-dest": "document" } })).toBe(404);
  const hidden = ["/api/state", "/real-tasks.json", "/real-tasks/task_e1.py", "/results/run.js"];
  for (const path of [...hidden, "/js/", "/js/..%2Freal-tasks.json"])
    expect(await statusOf(path), path).toBe(404);
});

test("an app that cannot be read is named with its cause, and the others stay", async () => {
  cpSync(folder, join(clone, "torn"), { recursive: true });
  writeFileSync(join(clone, "torn", "real-tasks.json"), '[{"id": "task_e1"}]');
  renameSync(join(clone, "torn"), join(clone, "apps", "torn"));
  const refusal = () =>
    resolveSuite(store.db, "webarena-infinity/torn").catch(({ message }) => message);
  await eventually(async () => (await refusal()).includes("real-tasks.json cannot be read"));
  expect((await resolveSuite(store.db, SUITE)).tasks).toHaveLength(2);
});

test("discover learns an app of the clone, and writes a suite that plays on it", async () => {
  const run = await lab.run({ name: "pantry", recipe: "discover", suite: SUITE });
  expect(run).toMatchObject({ error: null, metrics: { successRate: { value: 1 } } });
  const settings = {
    agent: "reference",
    suite: "pantry-discovered",
    seeds: [3],
    screenshots: false,
  };
  expect(await lab.run({ recipe: "evaluate", ...settings })).toMatchObject({
    error: null,
    metrics: { successRate: { value: 1, n: 6 } },
  });
});
