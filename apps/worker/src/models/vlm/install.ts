import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { InputError, messageOf } from "@tandem/core/common";
import { withLock } from "../../../../../bin/lock.js";
import { pulse } from "../../runner/pulse.ts";

export const trainerFolder = fileURLToPath(new URL("../../../trainer", import.meta.url));
const requirements = join(trainerFolder, "requirements.txt");

const PYTHONS = ["python3", "python3.13", "python3.12", "python3.11"];
const NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))";
const OUTPUT_SHOWN = 600;
const INSTALL_MS = 2 * 3_600_000;

const run = promisify(execFile);

export interface Installation {
  cacheFolder: string;
  /** An interpreter that has the packages already, so that nothing is installed. */
  trainerPython?: string;
  log(message: string): void;
  signal?: AbortSignal;
}

/** Other requirements make another environment. `installed` marks one that is whole. */
async function environmentIn(
  cacheFolder: string,
): Promise<Record<"folder" | "python" | "installed", string>> {
  const version = createHash("sha256")
    .update(await readFile(requirements))
    .digest("hex");
  const folder = join(cacheFolder, `trainer-${version.slice(0, 8)}`);
  return { folder, python: join(folder, "bin", "python"), installed: join(folder, "installed") };
}

/** The trainer's interpreter, if it is installed already. */
export async function findTrainer({
  cacheFolder,
  trainerPython,
}: Pick<Installation, "cacheFolder" | "trainerPython">): Promise<string | undefined> {
  if (trainerPython) return trainerPython;
  const { python, installed } = await environmentIn(cacheFolder);
  return existsSync(installed) ? python : undefined;
}

/** The trainer's interpreter. The first call on a machine makes its virtual environment. */
export async function ensureTrainer(installation: Installation): Promise<string> {
  const found = await findTrainer(installation);
  if (found) return found;

  const { cacheFolder, log, signal } = installation;
  const { folder, python, installed } = await environmentIn(cacheFolder);
  async function install(): Promise<void> {
    if (existsSync(installed)) return;
    const system = await findPython();
    log(`Installing PyTorch, TRL and PEFT in ${folder}: about 6 GB, once for this machine.`);
    await run(system, ["-m", "venv", "--clear", folder], { signal });
    await run(python, ["-m", "pip", "install", "-q", "-r", requirements], { signal });
    await writeFile(installed, "");
  }
  pulse(INSTALL_MS);
  try {
    await withLock(`${folder}.lock`, install, { signal });
    return python;
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof InputError) throw error;
    throw new Error(
      `the trainer could not be installed. It needs Python's venv module (Debian: python3-venv), and pip must reach its index. ${messageOf(error).slice(-OUTPUT_SHOWN)}`,
    );
  }
}

/** Throws `InputError`. */
export async function findPython(): Promise<string> {
  for (const name of PYTHONS) {
    const works = await run(name, ["-c", NEW_ENOUGH]).then(
      () => true,
      () => false,
    );
    if (works) return name;
  }
  throw InputError.at(
    "trainer",
    "vision-language models need Python 3.11 or newer on the worker. Install it, then resume.",
  );
}
