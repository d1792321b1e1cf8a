import { join } from "node:path";
import { messageOf } from "@tandem/core/common";
import which from "which";
import { cacheFolder, isRoot } from "../../../../bin/folders.js";
import { withLock } from "../../../../bin/lock.js";
import { type Command, probe, runQuietly } from "../system/processes.ts";
import { Failure, say } from "../system/terminal.ts";

export interface Installer {
  name: string;
  isAvailable(): Promise<boolean>;
  install(signal?: AbortSignal): Promise<void>;
}

interface Program {
  name: string;
  find(): Promise<string | undefined>;
  installers: Installer[];
  /** What the user can do when no installer works. */
  advice(): Promise<string>;
}

/** Finds a program, or else tries each installer that this machine has. */
export async function ensureProgram(program: Program, signal?: AbortSignal): Promise<string> {
  const present = await program.find();
  if (present) return present;
  const onWait = (): void => say("Waiting for another Tandem command to finish installing…");
  const work = async (): Promise<string> => (await program.find()) ?? install(program, signal);
  return withLock(join(cacheFolder(), "programs.lock"), work, { signal, onWait });
}

async function install(program: Program, signal?: AbortSignal): Promise<string> {
  const failures: string[] = [];
  for (const installer of program.installers) {
    if (!(await installer.isAvailable())) continue;
    const cause = failures.length === 0 ? `${program.name} is missing` : "That did not work";
    say(`${cause}. Installing it with ${installer.name}…`);
    try {
      await installer.install(signal);
    } catch (error) {
      signal?.throwIfAborted();
      failures.push(`With ${installer.name}, ${messageOf(error)}\n`);
    }
    const installed = await program.find();
    if (installed) return installed;
  }
  for (const failure of failures) say(failure);
  const advice = await program.advice();
  throw new Failure(`${program.name} is missing, and Tandem could not install it. ${advice}`);
}

export async function isOnPath(program: string): Promise<boolean> {
  return (await which(program, { nothrow: true })) !== null;
}

export function installerOf(name: string, command: Command): Installer {
  return {
    name,
    isAvailable: () => isOnPath(command[0]),
    install: (signal) => runQuietly(command, { signal }),
  };
}

/** Available to root, and where sudo asks for no password. */
export function apt(...packages: string[]): Installer {
  const aptGet = (...parameters: string[]): Command => [
    ...(isRoot ? (["env"] as const) : (["sudo", "-n", "env"] as const)),
    "DEBIAN_FRONTEND=noninteractive",
    ...["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120", ...parameters],
  ];
  return {
    name: "apt",
    isAvailable: async () =>
      (await isOnPath("apt-get")) &&
      (isRoot || (await probe(["sudo", "-n", "true"])) !== undefined),
    async install(signal?: AbortSignal): Promise<void> {
      // One unreachable source fails the update, though the package may come from another.
      const staleBecause = await runQuietly(aptGet("update"), { signal }).catch(messageOf);
      const install = aptGet("install", "-y", "--no-install-recommends", ...packages);
      await runQuietly(install, { signal }).catch((cause: unknown) => {
        throw new Failure([staleBecause ?? [], messageOf(cause)].flat().join("\n"), { cause });
      });
    },
  };
}
