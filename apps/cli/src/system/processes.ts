import { execFile, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { hasCode } from "../../../../bin/lock.js";
import { Failure } from "./terminal.ts";

export type Command = readonly [program: string, ...parameters: string[]];
type Options = Pick<SpawnOptions, "cwd" | "env" | "uid" | "gid" | "signal" | "timeout">;

/** A program's standard output. A failure's message holds its standard error. */
export async function capture([program, ...rest]: Command, options: Options = {}): Promise<string> {
  const { stdout } = await promisify(execFile)(program, rest, { ...options, maxBuffer: 2 ** 26 });
  return stdout.trim();
}

/** Asks a program that may be missing or broken, in which case there is no answer. */
export function probe(command: Command, options: Options = {}): Promise<string | undefined> {
  return capture(command, { timeout: 30_000, ...options }).catch(() => undefined);
}

/** Keeps a program's output for the message of its failure. If aborted, it still waits for the end. */
export async function runQuietly(
  [program, ...rest]: Command,
  { signal, ...options }: Options = {},
): Promise<void> {
  signal?.throwIfAborted();
  const child = spawn(program, rest, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const output: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => output.push(data));
  const stop = (): void => {
    child.kill();
    // Its own children may hold the pipes.
    child.stdout.destroy();
    child.stderr.destroy();
  };
  signal?.addEventListener("abort", stop);
  const [status, killer] = await once(child, "close").finally(() =>
    signal?.removeEventListener("abort", stop),
  );
  signal?.throwIfAborted();
  if (status === 0) return;
  const ending = killer ?? `status ${status}`;
  throw new Failure(`${program} ended with ${ending}:\n${Buffer.concat(output).toString().trim()}`);
}

/** A negative id means a process group. One that has already ended is no error. */
export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if (!hasCode(error, "ESRCH")) throw error;
  }
}

/** False if the condition has not come true in time. */
export async function waitUntil(
  condition: () => boolean | Promise<boolean>,
  { seconds, signal }: { seconds: number; signal?: AbortSignal },
): Promise<boolean> {
  const deadline = performance.now() + seconds * 1000;
  while (!(await condition())) {
    if (performance.now() > deadline) return false;
    await sleep(50, undefined, { signal });
  }
  return true;
}
