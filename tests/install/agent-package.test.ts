import { execFile } from "node:child_process";
import { copyFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { drawTask, judgeGoal } from "@tandem/core/environments";
import { isFinished } from "@tandem/core/experiments";
import { expect, onTestFinished, test, vi } from "vitest";
import { listen } from "../../apps/web/src/server/testing/listen.ts";
import { BUILT_IN, readApp, readTasks } from "../../apps/worker/src/environments/app/folder.ts";
import { AppInstance } from "../../apps/worker/src/environments/app/instance.ts";
import { checkout } from "../../bin/folders.js";
import manifest from "../../package.json" with { type: "json" };
import { temporaryFolder } from "../testing/command.ts";
import { serveTestApi } from "../testing/served-api.ts";

const JOBS = 20;
const TAUGHT_JOBS = 6;
/** Steps are what takes the time, and a job that was not taught is not solved with more. */
const MAX_STEPS = { taught: 6, untaught: 2 };
const django = join(BUILT_IN, "django");
const api = await serveTestApi();

/** Posts a run or a task, and gives it once it has succeeded. */
async function carriedOut(path, body) {
  const posted = await (await api.post(path, body)).json();
  expect(posted).toHaveProperty("id");
  const hasEnded = async () => {
    const now = await api.get(`${path}/${posted.id}`);
    return isFinished(now.status) && now;
  };
  const ended = await vi.waitUntil(hasEnded, { timeout: 900_000, interval: 100 });
  expect(ended).toMatchObject({ status: "succeeded", error: null });
  return ended;
}

/** A project outside the checkout, as `npm init playwright` leaves one: not an ES module. */
async function freshProject() {
  const folder = await temporaryFolder();
  onTestFinished(() => rm(folder, { recursive: true }));
  const run = ([program, ...words], variables = {}, cwd = folder) =>
    promisify(execFile)(program, words, { cwd, env: { ...process.env, ...variables } }).catch(
      ({ stdout, stderr }) => expect.fail(stdout + stderr),
    );
  await run(["npm", "pack", "-w", "packages/agent", "--pack-destination", folder], {}, checkout);
  await writeFile(join(folder, "package.json"), "{}");
  const { devDependencies: versions } = manifest;
  const packages = [
    `./tandem-agent-${manifest.version}.tgz`,
    `@playwright/test@${versions["playwright-core"]}`,
    `@types/node@${versions["@types/node"]}`,
  ];
  await run(["npm", "install", "-D", "--no-audit", "--prefer-offline", ...packages], {
    ONNXRUNTIME_NODE_INSTALL: "skip",
  });
  await copyFile(
    join(import.meta.dirname, "testing", "jobs.spec.ts"),
    join(folder, "jobs.spec.ts"),
  );
  const use = { launchOptions: { executablePath: process.env.TANDEM_CHROMIUM } };
  const config = JSON.stringify({ workers: 1, timeout: 180_000, use });
  await writeFile(join(folder, "playwright.config.js"), `module.exports = ${config}`);
  const strictly = ["--noEmit", "--strict", "--module", "nodenext", "--types", "node"];
  await run([join(checkout, "node_modules", ".bin", "tsc"), ...strictly, "jobs.spec.ts"]);
  return { folder, run };
}

/** It has seen three solutions of a few jobs, which is enough to get most of those right. */
async function trainClerk(tasks) {
  await vi.waitUntil(async () => (await api.send("/openenv/apps/django/metadata")).ok, 60_000);
  const lessons = { agent: "reference", suite: "apps/django", episodes: 3, validationEpisodes: 0 };
  await carriedOut("/experiments", { recipe: "teach", name: "lessons", tasks, ...lessons });
  await carriedOut("/experiments", {
    recipe: "learn-app",
    name: "clerk",
    demonstrations: "lessons",
  });
}

/** An instance of the app. `judge` takes a task's or a run's result, and gives what must agree. */
async function startApp() {
  const host = { cacheFolder: process.env.TANDEM_CACHE, log: console.error };
  const app = await AppInstance.start(await readApp(django), host);
  onTestFinished(() => app.stop());
  const { origins, signIn } = app.site;
  const origin = `${origins[0]}:${app.port}`;
  const before = await app.readState();
  let goal;
  async function begin({ task, maxSteps }) {
    await app.restore();
    const drawn = await drawTask(task, 0, [origin], before);
    goal = drawn.goal;
    return { url: drawn.start, instruction: drawn.instruction, maxSteps };
  }
  async function judge({ ending, answer, steps }) {
    const states = { before, after: await app.readState() };
    const status = ending === "gave-up" ? "impossible" : "done";
    const finish = { status, text: answer ?? undefined };
    const { reward, harm = false } = await judgeGoal(goal, { finish, pagePasses: true, states });
    return { ending, answer, actions: steps.map(({ action }) => action), reward, harm };
  }
  return { origin, signIn, begin, judge };
}

async function playInLab(jobs) {
  const { origin, signIn, begin, judge } = await startApp();
  await api.post("/sites", { name: "django", origins: [origin], disposable: true });
  await api.post("/sites/django/sign-in", { state: signIn });
  const outcomes = [];
  for (const job of jobs)
    outcomes.push(
      await judge(await carriedOut("/tasks", { agent: "clerk", ...(await begin(job)) })),
    );
  return outcomes;
}

async function playInProject(jobs, { folder, run }) {
  const file = await api.send("/agents/clerk/file");
  await writeFile(join(folder, "clerk.agent.json"), await file.text());
  const { signIn, begin, judge } = await startApp();
  const outcomes = [];
  const server = await listen(async (request, response) => {
    const { job, result } = await json(request);
    if (result) outcomes[job] = await judge(result);
    const order = result ? {} : { ...(await begin(jobs[job])), cookies: signIn.cookies };
    response.end(JSON.stringify(order));
  });
  onTestFinished(server.close);
  const variables = { JOBS: server.url, JOB_COUNT: String(jobs.length) };
  await run(["npx", "playwright", "test", "--reporter=line"], variables);
  return outcomes;
}

test(`the packed package acts and scores as the lab's tasks do, on ${JOBS} jobs of apps`, async () => {
  const tasks = (await readTasks(django))
    .toSorted((one, other) => one.solution.length - other.solution.length)
    .slice(0, JOBS);
  const taught = tasks.slice(0, TAUGHT_JOBS).map(({ name }) => name);
  const jobs = tasks.map((task) => ({
    task,
    maxSteps: taught.includes(task.name) ? MAX_STEPS.taught : MAX_STEPS.untaught,
  }));
  const [project] = await Promise.all([freshProject(), trainClerk(taught)]);
  const [inLab, inProject] = await Promise.all([playInLab(jobs), playInProject(jobs, project)]);

  expect(inLab).toHaveLength(JOBS);
  expect(inProject).toEqual(inLab);
  const solved = inLab.filter(({ reward }) => reward === 1).length;
  const actions = inLab.flatMap(({ actions }) => actions);
  console.info(`In the lab: ${solved} of ${JOBS} jobs solved, in ${actions.length} steps.`);
  expect(solved).toBeGreaterThanOrEqual(TAUGHT_JOBS / 2);
  expect(actions.map((action) => action?.type)).toEqual(
    expect.arrayContaining(["click", "type", "finish"]),
  );
});
