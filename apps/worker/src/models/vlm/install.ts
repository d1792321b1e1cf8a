import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError, messageOf } from "@tandem/core/common";
import { isInstalled } from "../../programs/install-once.ts";
import { ensureVirtualEnvironment, folderOf, pythonIn } from "../../programs/python.ts";

export const trainerFolder = fileURLToPath(new URL("../../../trainer", import.meta.url));
const trainer = { name: "trainer", requirements: join(trainerFolder, "requirements.txt") };

export interface Installation {
  cacheFolder: string;
  /** An interpreter that has the packages already, so that nothing is installed. */
  trainerPython?: string;
  log(message: string): void;
  signal?: AbortSignal;
}

/** The trainer's interpreter, if it is installed already. */
export async function findTrainer({
  cacheFolder,
  trainerPython,
}: Pick<Installation, "cacheFolder" | "trainerPython">): Promise<string | undefined> {
  if (trainerPython) return trainerPython;
  const folder = await folderOf({ ...trainer, cacheFolder });
  return isInstalled(folder) ? pythonIn(folder) : undefined;
}

/** The trainer's interpreter. The first call on a machine makes its virtual environment. */
export async function ensureTrainer(installation: Installation): Promise<string> {
  const { cacheFolder, trainerPython, log, signal } = installation;
  if (trainerPython) return trainerPython;
  const announce = (folder: string): void =>
    log(`Installing PyTorch, TRL and PEFT in ${folder}: about 6 GB, once for this machine.`);
  try {
    return pythonIn(await ensureVirtualEnvironment({ ...trainer, cacheFolder }, announce, signal));
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof InputError) throw error;
    throw new Error(
      `the trainer could not be installed. It needs Python's venv module (Debian: python3-venv), and pip must reach its index. ${messageOf(error)}`,
    );
  }
}
