import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureTrainer, trainerFolder } from "../../../apps/worker/src/models/vlm/install.ts";
import { cacheFolder } from "../../../bin/folders.js";
import { ensurePython } from "../../testing/global-setup.ts";
import { corpus } from "./signs.ts";

const SAVE_TINY_MODEL = `import sys
from tandem_trainer.random_model import save_random_model
save_random_model(sys.argv[1], sys.stdin.read())`;

/** Installs the trainer as a worker would, adds its checkers, and builds the tiny model. */
export default async function setUp() {
  await ensurePython();
  const python = await ensureTrainer({ cacheFolder: cacheFolder(), log: console.error });
  const run = (args, input) =>
    execFileSync(python, args, { cwd: trainerFolder, input, stdio: "pipe" });
  run(["-m", "pip", "install", "-q", "-r", "requirements-dev.txt"]);
  const folder = await mkdtemp(join(tmpdir(), "tandem-tiny-"));
  run(["-c", SAVE_TINY_MODEL, folder], corpus());

  process.env.TANDEM_TRAINER_PYTHON = python;
  process.env.TANDEM_TEST_MODEL = folder;
  process.env.OMP_NUM_THREADS = "1";
  delete process.env.PYTHONDONTWRITEBYTECODE;
  for (const name of Object.keys(process.env))
    if (name.startsWith("TANDEM_VLLM_")) delete process.env[name];
  return () => rm(folder, { recursive: true, force: true });
}
