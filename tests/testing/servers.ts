import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { ensureProgram, type Installer, installerOf } from "../../apps/cli/src/programs/install.ts";
import { type Command, waitUntil } from "../../apps/cli/src/system/processes.ts";
import { cacheFolder } from "../../bin/folders.js";

/** The path of a server's program: the machine's own, or else installed from conda-forge. */
export function ensureServer(
  program: string,
  condaPackage: string,
  otherInstallers: Installer[] = [],
): Promise<string> {
  const prefix = join(cacheFolder(), condaPackage);
  const installed = join(prefix, "bin", program);
  const options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
  return ensureProgram({
    name: program,
    find: async () =>
      existsSync(installed) ? installed : ((await which(program, { nothrow: true })) ?? undefined),
    installers: [
      ...["micromamba", "conda"].map((tool) =>
        installerOf(tool, [tool, "create", ...options, "-p", prefix, condaPackage]),
      ),
      ...otherInstallers,
    ],
    advice: async () => `Put ${program} on the PATH, or install micromamba.`,
  });
}

/** Runs a server until it answers, with nothing of our environment. Returns the way to kill it. */
export async function runServer(
  [program, ...parameters]: Command,
  folder: string,
  answers: () => Promise<unknown>,
): Promise<() => Promise<void>> {
  const child = spawn(program, parameters, { cwd: folder, env: { HOME: folder } });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      output = `${output}${text}`.slice(-3000);
    });
  }
  const ended = once(child, "close");
  const kill = (): boolean => child.kill("SIGKILL");
  process.once("exit", kill);
  async function stop(): Promise<void> {
    process.off("exit", kill);
    kill();
    await ended;
  }

  let isUp = false;
  async function isSettled(): Promise<boolean> {
    isUp = await answers().then(
      () => true,
      () => false,
    );
    return isUp || child.exitCode !== null;
  }
  await waitUntil(isSettled, { seconds: 120 });
  if (isUp) return stop;
  await stop();
  throw new Error(`${program} did not start:\n${output}`);
}
