import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@tandem/core/common";
import { sha256 } from "@tandem/db";
import { installOnce } from "./install-once.ts";
import { runToEnd } from "./process-group.ts";

const PYTHONS = ["python3", "python3.13", "python3.12", "python3.11"];
const NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))";

export interface VirtualEnvironment {
  name: string;
  /** The path of a file for pip. Other requirements make another environment. */
  requirements: string;
  cacheFolder: string;
}

export const pythonIn = (folder: string): string => join(folder, "bin", "python");

export async function folderOf(environment: VirtualEnvironment): Promise<string> {
  const { name, requirements, cacheFolder } = environment;
  return join(cacheFolder, `${name}-${sha256(await readFile(requirements)).slice(0, 8)}`);
}

/** Returns its folder. The first call on a machine installs it, and tells `onInstall` so. */
export async function ensureVirtualEnvironment(
  environment: VirtualEnvironment,
  onInstall: (folder: string) => void,
  stopping?: AbortSignal,
): Promise<string> {
  const folder = await folderOf(environment);
  async function install(signal: AbortSignal): Promise<void> {
    const system = await findPython();
    onInstall(folder);
    await runToEnd([system, "-m", "venv", folder], { signal });
    const pip = [pythonIn(folder), "-m", "pip", "--disable-pip-version-check"];
    await runToEnd([...pip, "install", "-q", "-r", environment.requirements], { signal });
  }
  await installOnce(folder, install, stopping);
  return folder;
}

/** Throws `InputError`. */
export async function findPython(): Promise<string> {
  for (const name of PYTHONS) {
    const works = await runToEnd([name, "-c", NEW_ENOUGH]).then(
      () => true,
      () => false,
    );
    if (works) return name;
  }
  throw InputError.at(
    "python",
    "this needs Python 3.11 or newer on the worker. Install it, then resume.",
  );
}
