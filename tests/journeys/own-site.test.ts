import { execFile } from "node:child_process";
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { readDocument } from "@tandem/datasets";
import { afterAll, expect, it, vi } from "vitest";
import { tandem, temporaryFolder } from "../testing/command.ts";
import { startTestLab } from "../testing/lab.ts";
import { exampleFolder, startDepot } from "../testing/own-site.ts";

const [lab, depot, folder] = await Promise.all([startTestLab(), startDepot(), temporaryFolder()]);
const env = {
  TANDEM_URL: lab.url,
  TANDEM_TOKEN: lab.token,
  TANDEM_HOME: lab.home,
  SITE: depot.origin,
};
afterAll(async () => {
  depot.stop();
  await lab.stop();
  await rm(folder, { recursive: true });
});

async function api(path, body) {
  const request = body && { method: "POST", body: JSON.stringify(body) };
  const headers = { authorization: `Bearer ${lab.token}` };
  return (await fetch(`${lab.url}/api/v1${path}`, { headers, ...request })).json();
}

async function shrink(file, change) {
  const document = await readDocument(join(folder, file));
  await writeFile(join(folder, file), JSON.stringify({ ...document, ...change(document) }));
}

it("goes from a site to a task by curl, by the guide's commands", {
  timeout: 600_000,
}, async () => {
  // The short task alone: `npm run bench -- demonstrations` runs the whole.
  await cp(exampleFolder, folder, { recursive: true });
  await shrink("suite.yaml", ({ tasks }) => ({ tasks: tasks.slice(0, 1), maxSteps: 3 }));
  const guide = await readFile(join(exampleFolder, "../../docs/guides/own-site.md"), "utf8");
  const commands = [...guide.matchAll(/^```sh\n(.*?)^```/gms)]
    .map(([, block]) => block)
    .join("echo\n");

  const { stdout } = await promisify(execFile)(
    "bash",
    ["-ec", commands.replaceAll("examples/own-site", '"$EXAMPLE"')],
    { cwd: join(exampleFolder, "../.."), env: { ...process.env, ...env, EXAMPLE: folder } },
  );
  expect(stdout.match(/^ {2}passed/gm)).toHaveLength(4);
  expect(stdout).toContain("5 episodes, 20 steps");
  expect(JSON.parse(stdout.split("\n").at(-1))).toMatchObject({
    status: "succeeded",
    success: true,
  });
});

it("takes other words with no check, and gives up on a product that the site lacks", async () => {
  const send = async (instruction) => {
    const { id } = await api("/tasks", {
      agent: "depot",
      url: `${depot.origin}/products`,
      instruction,
    });
    return vi.waitUntil(
      async () => {
        const task = await api(`/tasks/${id}`);
        return task.ending && task;
      },
      { timeout: 60_000, interval: 200 },
    );
  };
  const ordered = await send("We are low on hinges, please order another 75");
  expect(ordered).toMatchObject({ ending: "finished" });
  expect(JSON.stringify(ordered.steps.at(-1).screen)).toContain("Hinges: 75 on order");
  expect(await send("Reorder 40 Widgets.")).toMatchObject({
    ending: "gave-up",
    success: false,
    answer: 'The page does not have "Widgets".',
  });
});

const small = {
  plannerSteps: 20,
  grounderSteps: 20,
  batchSize: 8,
  network: { width: 16, layers: 1, grounderLayers: 1 },
};
const smallCritic = { ...small, criticSteps: 10, reinforceSteps: 2, candidates: 2 };

async function run(experiment) {
  const file = join(folder, "experiment.json");
  await writeFile(file, JSON.stringify(experiment));
  const { stdout, stderr } = await tandem(["run", file, "--json"], { env });
  const ended = JSON.parse(stdout);
  expect(ended.status, stderr).toBe("succeeded");
  return ended;
}

it("runs co-epg on steps that it finds on the site, starting from the demonstrations", async () => {
  const reference = {
    suite: "depot",
    demonstrations: "depot-demonstrations",
    rounds: 1,
    stepsPerTask: 10,
    trainingSteps: 60,
    batchSize: 8,
    heldOutSteps: 24,
  };
  const settings = { ...small, rounds: 1, firstPools: "rich", grpo: { steps: 2 }, reference };
  expect(await run({ name: "found", recipe: "co-epg", ...settings })).toMatchObject({
    status: "succeeded",
    metrics: { stepSuccess: {}, gain: {} },
  });
});

it.each([
  [
    "train-critic",
    { selfPlay: "demonstrated", demonstrations: 3, judge: { kind: "replay", rollouts: 1 } },
  ],
  ["reflux", { rounds: 1 }],
])("runs %s on those steps, and its agent on the site", async (recipe, settings) => {
  const trained = await run({
    name: recipe,
    recipe,
    dataset: "found",
    ...smallCritic,
    ...settings,
  });
  expect(trained).toMatchObject({ status: "succeeded", metrics: { gain: {}, criticAccuracy: {} } });
  const log = JSON.stringify(await api(`/experiments/${trained.id}/logs`));
  expect(log).toMatch(/the judge labelled [1-9]/);
  expect(log).not.toContain("unlabelled");
  const live = { recipe: "evaluate", agent: recipe, suite: "depot", seeds: [900_000] };
  expect(await run(live)).toMatchObject({
    status: "succeeded",
    metrics: { successRate: { n: 1 } },
  });
});

it("fails a run whose sign-in has expired, and scores nothing", async () => {
  const cookies = [{ name: "depot", value: "stale", domain: "127.0.0.1" }];
  await api("/sites/depot/sign-in", { state: { cookies } });
  const file = join(folder, "evaluate.json");
  await writeFile(file, JSON.stringify({ recipe: "evaluate", agent: "depot", suite: "depot" }));
  const { stdout, stderr } = await tandem(["run", file, "--json"], { env });
  expect(stderr).toContain('The sign-in of the site "depot" has expired');
  expect(JSON.parse(stdout)).toMatchObject({ status: "failed", metrics: {} });
  expect((await api("/sites/depot")).signInExpiredAt).not.toBeNull();
});
