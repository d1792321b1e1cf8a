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
const MAX_STEPS = 7;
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
  const ended = await vi.waitUntil(hasEnded, { timeout: 900_000, interval: 200 });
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
  await run(["npm", "install", "-D", "--no-audit", ...packages], {
    ONNXRUNTIME_NODE_INSTALL: "skip",
  });
  await copyFile(
    join(import.meta.dirname, "testing", "jobs.spec.ts"),
    join(folder, "jobs.spec.ts"),
  );
  const use = { launchOptions: { executablePath: process.env.TANDEM_CHROMIUM } };
  const config = JSON.stringify({ workers: 1, timeout: 180_000, use });
  await writeFile(join(folder, "playwright.config.js"), `module.exports = ${config}`);
  return { folder, run };
}

/** It has seen one solution of each job, which is enough to get some right and some wrong. */
async function trainClerk(tasks) {
  await vi.waitUntil(async () => (await api.send("/openenv/apps/django/metadata")).ok, 60_000);
  const lessons = { agent: "reference", suite: "apps/django", episodes: 1, validationEpisodes: 0 };
  await carriedOut("/experiments", { recipe: "teach", name: "lessons", tasks, ...lessons });
  await carriedOut("/experiments", {
    recipe: "fine-tune",
    name: "clerk",
    dataset: "lessons",
    steps: 100,
    endToEnd: true,
  });
}

test(`the packed package acts and scores as the lab's tasks do, on ${JOBS} jobs of apps`, async () => {
  const tasks = (await readTasks(django)).slice(0, JOBS);
  const [{ folder, run }] = await Promise.all([
    freshProject(),
    trainClerk(tasks.map(({ name }) => name)),
  ]);
  await writeFile(
    join(folder, "clerk.agent.json"),
    await (await api.send("/agents/clerk/file")).text(),
  );
  const strictly = ["--noEmit", "--strict", "--module", "nodenext", "--types", "node"];
  await run([join(checkout, "node_modules", ".bin", "tsc"), ...strictly, "jobs.spec.ts"]);

  const host = { cacheFolder: process.env.TANDEM_CACHE, log: console.error };
  const app = await AppInstance.start(await readApp(django), host);
  onTestFinished(() => app.stop());
  const { origins, signIn } = app.site;
  const origin = `${origins[0]}:${app.port}`;
  await api.post("/sites", { name: "django", origins: [origin], disposable: true });
  await api.post("/sites/django/sign-in", { state: signIn });
  const before = await app.readState();
  async function judge(goal) {
    const states = { before, after: await app.readState() };
    const finish = { status: "done" };
    const { reward, harm = false } = await judgeGoal(goal, { finish, pagePasses: true, states });
    return { reward, harm };
  }

  const jobs = [];
  for (const task of tasks) {
    const { start: url, instruction, goal } = await drawTask(task, 0, [origin], before);
    const order = { url, instruction, maxSteps: MAX_STEPS };
    await app.restore();
    const { ending, steps } = await carriedOut("/tasks", { agent: "clerk", ...order });
    const expected = { ending, actions: steps.map(({ action }) => action), ...(await judge(goal)) };
    jobs.push({ ...order, cookies: signIn.cookies, goal, expected });
  }
  const outcomes = jobs.map(({ expected }) => expected);
  const solved = outcomes.filter(({ reward }) => reward === 1).length;
  const steps = outcomes.flatMap(({ actions }) => actions).length;
  console.info(`In the lab: ${solved} of ${JOBS} jobs solved, in ${steps} steps.`);
  expect(solved).toBeGreaterThan(0);

  const server = await listen(async (request, response) => {
    const job = jobs[(await json(request)).job];
    if (request.url === "/start") await app.restore();
    response.end(JSON.stringify(request.url === "/start" ? job : await judge(job.goal)));
  });
  onTestFinished(server.close);
  const variables = { JOBS: server.url, JOB_COUNT: String(JOBS) };
  const { stdout } = await run(["npx", "playwright", "test", "--reporter=line"], variables);
  expect(stdout).toContain(`${JOBS} passed`);
});
