import { type ChildProcess, spawn } from "node:child_process";
import { constants } from "node:os";
import { errorCode } from "@tandem/core/common";

const KEPT_OUTPUT = 1_000;
/** A shell reports a signal as this plus the signal's number. */
const SIGNALLED = 128;

/**
 * Runs its arguments beside a watcher of our end of stdin. The system closes that however we die,
 * and the watcher then removes the scratch folder and kills the group.
 */
const SUPERVISOR = `scratch=$1; shift; exec 3<&0 </dev/null
(read _ <&3; [ -z "$scratch" ] || rm -rf "$scratch"; kill -s KILL 0) >/dev/null 2>&1 &
watcher=$!
"$@" 3<&-; status=$?
kill $watcher; wait $watcher 2>/dev/null; exit $status`;

export interface GroupOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** A folder to remove if this process dies first. */
  scratch?: string;
}

/** A program and all that it starts. None of them outlives it, or this process. */
export class ProcessGroup {
  /** Resolves once it has ended. `cause` says how, with the last of what it wrote. */
  readonly ended: Promise<{ succeeded: boolean; cause: string }>;
  readonly child: ChildProcess;
  private isOver = false;

  constructor(command: readonly string[], { scratch = "", ...options }: GroupOptions = {}) {
    const child = spawn("/bin/sh", ["-c", SUPERVISOR, "sh", scratch, ...command], {
      ...options,
      detached: true,
    });
    this.child = child;
    let said = "";
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text) => {
        said = `${said}${text}`.slice(-KEPT_OUTPUT);
      });
    child.once("exit", () => this.kill());
    this.ended = new Promise((resolve) => {
      child.once("error", ({ message }) => resolve({ succeeded: false, cause: message }));
      child.once("close", (status, signal) => {
        const cause = [`it ended with ${signal ?? endingOf(status ?? 0)}`, said.trim()];
        resolve({ succeeded: status === 0, cause: cause.filter(Boolean).join(": ") });
      });
    });
  }

  async stop(): Promise<void> {
    this.kill();
    await this.ended;
  }

  private kill(): void {
    const { pid } = this.child;
    if (this.isOver || pid === undefined) return;
    this.isOver = true;
    try {
      process.kill(-pid, "SIGKILL");
    } catch (error) {
      // A Mac answers EPERM for a group that holds only zombies.
      if (!["ESRCH", "EPERM"].includes(errorCode(error) ?? "")) throw error;
    }
  }
}

function endingOf(status: number): string {
  const signal = Object.entries(constants.signals).find(([, each]) => each === status - SIGNALLED);
  return signal?.[0] ?? `status ${status}`;
}

/** Runs a program to its end, and returns what it printed. Throws with the cause if it fails. */
export async function runToEnd(
  command: readonly string[],
  { signal, ...options }: GroupOptions & { signal?: AbortSignal } = {},
): Promise<string> {
  signal?.throwIfAborted();
  const group = new ProcessGroup(command, options);
  const printed: string[] = [];
  group.child.stdout?.on("data", (text) => printed.push(text));
  const stop = (): void => void group.stop();
  signal?.addEventListener("abort", stop);
  const { succeeded, cause } = await group.ended;
  signal?.removeEventListener("abort", stop);
  signal?.throwIfAborted();
  if (!succeeded) throw new Error(cause);
  return printed.join("");
}
