import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { trainerFolder } from "../../apps/worker/src/models/vlm/install.ts";
import { checkout } from "../../bin/folders.js";
import { tandem, temporaryFolder } from "../testing/command.ts";
import { startTestLab } from "../testing/lab.ts";
import { eventually, tiny } from "./testing/lab.ts";
import { signs } from "./testing/signs.ts";

// A model leaves the lab's hands: TRL trains it on an export, and `transformers serve` serves it.

const python = process.env.TANDEM_TRAINER_PYTHON;
const OFFLINE = {
  HF_HUB_OFFLINE: "1",
  HF_HUB_DISABLE_TELEMETRY: "1",
  HF_HUB_DISABLE_UPDATE_CHECK: "1",
};

let lab;
let folder;
let remote;
beforeAll(async () => {
  [lab, folder] = await Promise.all([startTestLab({ TANDEM_RUNNERS: "1" }), temporaryFolder()]);
  remote = { TANDEM_URL: lab.url, TANDEM_TOKEN: lab.token };
  await mkdir(join(folder, "signs"));
  for (const [name, contents] of Object.entries(await signs()))
    await writeFile(join(folder, "signs", name), contents);
  await command("import", "signs", "--name", "signs");
});
afterAll(async () => {
  await lab.stop();
  await rm(folder, { recursive: true });
});

async function command(...words) {
  const { status, stdout, stderr } = await tandem([...words, "--json"], {
    env: remote,
    cwd: folder,
  });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

async function api(path, body) {
  const response = await fetch(`${lab.url}/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${lab.token}`, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  expect(response.status, await response.clone().text()).toBe(200);
  return response.json();
}

/** Returns its address. */
async function transformersServe(model) {
  const server = spawn(
    python,
    ["-m", "transformers.cli.transformers", "serve", model, "--host=127.0.0.1", "--port=0"],
    { env: { ...process.env, ...OFFLINE }, stdio: ["ignore", "ignore", "pipe"] },
  );
  const closed = once(server, "close");
  onTestFinished(async () => {
    server.kill("SIGKILL");
    await closed;
  });
  let said = "";
  server.stderr.on("data", (text) => {
    said += text;
  });
  const address = () => said.match(/running on (http:\S+) /)?.[1];
  await eventually(() => address() ?? server.exitCode !== null);
  expect(address(), said).toBeDefined();
  return `${address()}/v1`;
}

it("TRL learns from an export, and is rewarded through the plugin", async () => {
  const flags = ["--format", "trl", "--dialect", "qwen2-vl", "--points"];
  const answered = await command("export", "signs", "sft", ...flags);
  const asked = await command("export", "signs", "grpo", ...flags, "--grpo");
  const plugins = join(checkout, "examples", "trainers");
  const { stdout } = await promisify(execFile)(
    python,
    [join(trainerFolder, "tests", "outside_trl.py"), tiny.base, answered.file, asked.file, folder],
    { env: { ...process.env, ...OFFLINE, ...remote, PYTHONPATH: plugins } },
  );
  const { losses, rewards } = JSON.parse(stdout.trim().split("\n").at(-1));
  expect(losses.at(-1)).toBeLessThan(losses[0] / 20);
  expect(rewards).toHaveLength(2);
  expect(Math.min(...rewards)).toBeGreaterThan(0.5);
});

it("that model answers by the pixels as an endpoint on `transformers serve`", async () => {
  const model = join(folder, "model");
  const url = await transformersServe(model);
  const endpoint = { name: "served", role: "planner", url, model, maxTokens: 64 };
  await api("/endpoints", { ...endpoint, prompt: { dialect: "qwen2-vl", maxPixels: 50_000 } });

  await api("/endpoints/served/test", {});
  const { test } = await eventually(async () => {
    const now = await api("/endpoints/served");
    return !["queued", "running"].includes(now.test.status) && now;
  });
  expect(test).toMatchObject({ status: "succeeded" });
  const outcomes = Object.fromEntries(test.found.checks.map((each) => [each.name, each.outcome]));
  expect(outcomes).toMatchObject({
    Images: "passed",
    "Token counts": "passed",
    "Several choices": "note",
    "Log-probabilities": "note",
  });
  // It knows two screens and no others.
  expect(test.found.calibration).toMatchObject({ space: null, trials: { length: 12 } });

  await api("/agents", { name: "served", planner: "served" });
  await writeFile(join(folder, "run.yaml"), "{ recipe: evaluate, agent: served, dataset: signs }");
  const run = await command("run", "run.yaml");
  expect(run.metrics.stepSuccess).toMatchObject({ value: 1, n: 4 });
});
