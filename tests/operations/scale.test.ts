import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createTestStore } from "@tandem/db/testing";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { startScriptedServer } from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { lines } from "../recipes/testing/datasets.ts";
import { startTandem, tandem, temporaryFolder } from "../testing/command.ts";
import { startJoinedWorker } from "../testing/joined-worker.ts";
import { startRedis } from "../testing/redis.ts";
import { startSeaweed } from "../testing/seaweed.ts";

const ENDPOINT_KEY = "the-endpoints-key";

let seaweed, redis, database, home, lab, far, url, joinSecret, token, variables, farVariables;
beforeAll(async () => {
  [seaweed, redis, database, home] = await Promise.all([
    startSeaweed(),
    startRedis(),
    createTestStore(),
    temporaryFolder(),
  ]);
  variables = {
    ...seaweed.variables,
    DATABASE_URL: database.databaseUrl,
    REDIS_URL: redis.url,
    TANDEM_RUNNERS: "1",
  };
  const env = { ...variables, TANDEM_HOME: home, TANDEM_LOGS: "stdout" };
  lab = startTandem(["start", "--port", "0", "--no-quickstart"], { env });
  [, url, joinSecret] = await lab.printed(/(http\S+)\/join\/(\S+)\n/);
  token = (await tandem(["token", "create", "tests"], { env })).stdout.trim();
  const key = await readFile(join(home, "secrets", "encryption-key"), "utf8");
  farVariables = { ...variables, TANDEM_ENCRYPTION_KEY: key };
  far = await startJoinedWorker(farVariables);
});
afterAll(async () => {
  lab?.process.kill("SIGINT");
  await Promise.all([lab?.ended, far?.stop()]);
  await Promise.all([seaweed.stop(), redis.stop(), database.close()]);
  await rm(home, { recursive: true });
});

async function api(path, body) {
  const response = await fetch(`${url}/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  });
  expect(response.status, await response.clone().text()).toBe(200);
  return response.json();
}
const rows = async (query) => (await database.db.execute(query)).rows;

test("a worker that was given only the database is refused, and told what it lacks", async () => {
  const env = { DATABASE_URL: database.databaseUrl, TANDEM_HOME: join(home, "elsewhere") };
  const { status, stderr } = await tandem(["worker"], { env });
  expect(status).toBe(2);
  expect(stderr).toMatch(/^TANDEM_ENCRYPTION_KEY: .*\nblob store: .*S3_\*.*\nREDIS_URL: /);
  expect((await api("/queue")).workers).toHaveLength(2);
});

test("two homes share an evaluation, with its stored key and its screenshots", async () => {
  // No call is answered until each worker has made one.
  const held = [];
  const server = await startScriptedServer(async () => {
    await new Promise((go) => held.push(go) > 1 && held.map((each) => each()));
    return JSON.stringify({ type: "finish", status: "done" });
  });
  try {
    const endpoint = { name: "served", role: "planner", url: server.url, model: "m" };
    await api("/endpoints", { ...endpoint, key: ENDPOINT_KEY });
    await api("/agents", { name: "served", planner: "served" });
    const work = { agent: "served", tasks: ["click-button", "click-link"], seeds: [1] };
    const { id } = await api("/experiments", { recipe: "evaluate", ...work });
    const ended = async () => {
      const run = await api(`/experiments/${id}`);
      return !["queued", "running"].includes(run.status) && run;
    };
    expect(await vi.waitUntil(ended, { timeout: 170_000, interval: 200 })).toMatchObject({
      status: "succeeded",
      metrics: { successRate: { n: 2 } },
    });
    expect(await rows("select distinct worker from jobs")).toHaveLength(2);
    for (const { authorization } of server.headers) expect(authorization).toContain(ENDPOINT_KEY);

    for (const episode of (await api(`/experiments/${id}/episodes`)).items) {
      const { steps } = await api(`/episodes/${episode.id}`);
      const headers = { authorization: `Bearer ${token}` };
      const image = await fetch(`${url}/api/v1/screenshots/${steps[0].screen.image}`, { headers });
      expect(image.headers.get("content-type")).toMatch(/^image\//);
    }
    for (const own of [home, far.home]) expect(await readdir(join(own, "blobs"))).toEqual([]);
  } finally {
    await server.close();
  }
});

test("imports go to the worker that has their files", async () => {
  const [, farId] = await far.printed(/"worker":"([^"]+)"/);
  const env = { TANDEM_URL: url, TANDEM_TOKEN: token };
  const imports = ["a", "b", "c"].map(async (name) => {
    const path = join(home, `${name}.jsonl`);
    const step = { episode: name, index: 0, instruction: "Go back", action: { type: "back" } };
    await writeFile(path, lines([step]));
    return tandem(["import", path, "--json"], { env });
  });
  for (const { status, stderr } of await Promise.all(imports)) expect(status, stderr).toBe(0);
  const workers = await rows(`select distinct worker from jobs join stages on key = stage_key
    where operation = 'importDataset'`);
  expect(workers).toEqual([{ worker: expect.not.stringContaining(farId) }]);
});

test("standard output is lines of JSON, with ids and without secrets", async () => {
  await fetch(`${url}/join/${joinSecret}/more?token=${token}`);
  await database.db.execute("alter table endpoints rename to broken");
  const failed = await fetch(`${url}/api/v1/endpoints`, {
    headers: { authorization: `Bearer ${token}` },
  });
  const request = failed.headers.get("x-request-id");
  await lab.printed(new RegExp(`"request":"${request}".*"status":500`));
  const { stdout: farOutput } = await far.stop();
  lab.process.kill("SIGINT");
  const output = (await lab.ended).stdout + farOutput;

  const logged = output
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const id = expect.any(String);
  for (const line of [
    { name: "web", level: "error", request, err: expect.objectContaining({ stack: id }) },
    { name: "web", path: "/join/[hidden]/more", status: 404 },
    { name: "worker", msg: "Job ended", worker: id, job: id, operation: "play" },
    { name: "worker", msg: "Experiment ended", experiment: id },
  ]) {
    expect(logged).toContainEqual(expect.objectContaining(line));
  }
  const passwords = [redis.url, database.databaseUrl].map((each) => new URL(each).password);
  const keys = [ENDPOINT_KEY, variables.S3_SECRET_ACCESS_KEY, farVariables.TANDEM_ENCRYPTION_KEY];
  for (const secret of [token, joinSecret, ...passwords, ...keys]) {
    expect(output).not.toContain(secret);
  }
});
