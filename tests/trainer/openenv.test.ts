import { execFile } from "node:child_process";
import { rm } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it } from "vitest";
import { trainerFolder } from "../../apps/worker/src/models/vlm/install.ts";
import { checkout } from "../../bin/folders.js";
import { temporaryFolder } from "../testing/command.ts";
import { startTestLab } from "../testing/lab.ts";

const python = (args, env) =>
  promisify(execFile)(process.env.TANDEM_TRAINER_PYTHON, args, {
    cwd: import.meta.dirname,
    env: { ...process.env, ...env },
  });

let lab;
let folder;
beforeAll(async () => {
  folder = await temporaryFolder();
  // Apart from the trainer's own packages, which a lab on this machine may be using.
  const install = ["install", "-q", "--no-deps", "--no-compile", "--target", folder];
  [lab] = await Promise.all([
    startTestLab({ TANDEM_RUNNERS: "1" }),
    python(["-m", "pip", ...install, "-r", "requirements-openenv.txt"]),
  ]);
});
afterAll(async () => {
  await lab.stop();
  await rm(folder, { recursive: true });
});

async function printedBy(script, ...args) {
  const { stdout } = await python([join("testing", script), ...args], {
    TANDEM_URL: lab.url,
    TANDEM_TOKEN: lab.token,
    PYTHONPATH: [folder, trainerFolder, join(checkout, "examples", "trainers")].join(delimiter),
    HF_HUB_OFFLINE: "1",
    HF_HUB_DISABLE_TELEMETRY: "1",
  });
  return JSON.parse(stdout.trim().split("\n").at(-1));
}

it("OpenEnv's own client plays eight episodes at once", async () => {
  const episodes = await printedBy("openenv_eight.py");
  expect(episodes).toMatchObject(
    [1, 0, 1, 0, 1, 0, 1, 0].map((reward) => ({ reward, done: true, step_count: 1 })),
  );
  expect(new Set(episodes.map(({ episode_id }) => episode_id)).size).toBe(8);
});

it("TRL takes GRPO steps on the lab's rewards", async () => {
  const { steps, moved } = await printedBy("openenv_grpo.py", join(folder, "run"));
  expect(steps).toHaveLength(3);
  // A group has a gradient only if its episodes ended differently.
  const mixed = steps.filter(({ reward }) => reward > 0 && reward < 1);
  expect(mixed.length, JSON.stringify(steps)).toBeGreaterThan(0);
  for (const step of mixed) expect(step.grad_norm).toBeGreaterThan(0);
  expect(moved).toBe(true);
});
