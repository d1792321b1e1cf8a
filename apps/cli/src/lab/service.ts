import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, openSync, renameSync, statSync } from "node:fs";
import { sendSignal, waitUntil } from "../system/processes.ts";
import { say } from "../system/terminal.ts";

export interface ServiceOptions {
  name: string;
  /** What to pass to Node.js. */
  parameters: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** How long it may take to stop before it is killed. */
  graceSeconds: number;
  /** How long its event loop may stand still before it is killed. By default five minutes. */
  frozenSeconds?: number;
  /** Without one, it writes to our own output. */
  log?: string;
}

const EXIT_WITH_PARENT = new URL("./exit-with-parent.js", import.meta.url).href;
const LOG_BYTES = 20 * 2 ** 20;
const FIRST_RESTART_MS = 250;
const SLOWEST_RESTART_MS = 10_000;
/** One that ran for this long was working, so its next restart is quick again. */
const STEADY_MS = 30_000;
const FROZEN_SECONDS = 300;

/** A child process that is started again whenever it ends or freezes. */
export class Service {
  /** How many times in a row it has ended soon after starting. */
  failures = 0;
  private child?: ChildProcess;
  private restart?: NodeJS.Timeout;
  private stopping = false;

  constructor(readonly options: ServiceOptions) {
    this.start();
  }

  async stop(): Promise<void> {
    this.stopping = true;
    clearTimeout(this.restart);
    for (const signal of ["SIGTERM", "SIGKILL"] as const) {
      this.child?.kill(signal);
      await waitUntil(() => !this.child, { seconds: this.options.graceSeconds });
    }
  }

  private start(): void {
    const { parameters, cwd, env, log } = this.options;
    const output = log === undefined ? "inherit" : openLog(log);
    // Its own process group, so that we decide the order of stopping.
    const child = spawn(process.execPath, ["--import", EXIT_WITH_PARENT, ...parameters], {
      cwd,
      env: { ...process.env, ...env },
      detached: true,
      stdio: ["ignore", output, output, "ipc"],
    });
    if (output !== "inherit") closeSync(output);
    this.child = child;

    const startedAt = performance.now();
    const stopWatching = this.watchForFreeze(child);
    const onEnd = (cause: string): void => {
      if (this.child !== child) return;
      this.child = undefined;
      stopWatching();
      if (child.pid) sendSignal(-child.pid, "SIGKILL");
      if (!this.stopping) this.startAgain(cause, performance.now() - startedAt);
    };
    child.on("exit", (status, signal) => onEnd(signal ?? `status ${status}`));
    child.on("error", (error) => onEnd(error.message));
  }

  /** Counts ticks rather than time, so that a machine's sleep is no freeze. */
  private watchForFreeze(child: ChildProcess): () => void {
    const { name, frozenSeconds = FROZEN_SECONDS } = this.options;
    let silentSeconds = 0;
    child.on("message", () => {
      silentSeconds = 0;
    });
    const everySecond = setInterval(() => {
      if (++silentSeconds !== frozenSeconds) return;
      say(`The ${name} has not answered for ${frozenSeconds} s.`);
      child.kill("SIGKILL");
    }, 1_000);
    return () => clearInterval(everySecond);
  }

  private startAgain(cause: string, lifetimeMs: number): void {
    const { name, log } = this.options;
    this.failures = lifetimeMs < STEADY_MS ? this.failures + 1 : 0;
    say(`The ${name} ended (${cause}), and is starting again.${log ? ` See ${log}` : ""}`);
    const delay = Math.min(FIRST_RESTART_MS * 2 ** this.failures, SLOWEST_RESTART_MS);
    this.restart = setTimeout(() => this.start(), delay);
  }
}

function openLog(path: string): number {
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  if (size > LOG_BYTES) renameSync(path, `${path}.old`);
  return openSync(path, "a", 0o600);
}
