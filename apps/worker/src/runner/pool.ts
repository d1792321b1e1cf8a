import { type ChildProcess, fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { WorkerFingerprint } from "@tandem/core/experiments";
import type { Config } from "../config.ts";
import type { Fingerprints } from "../orchestration/fingerprints.ts";
import {
  type JobAssignment,
  type JobOutcome,
  type JobUpdate,
  type RunnerCommand,
  runnerMessageSchema,
} from "./messages.ts";

interface Supervision {
  /** Ends the job. */
  signal: AbortSignal;
  /** Asks it to give its runner up as soon as that loses nothing. */
  yielding: AbortSignal;
  listener(update: JobUpdate): void;
}

const launcher = fileURLToPath(new URL("../../../../bin/run.js", import.meta.url));
const program = fileURLToPath(new URL("./main.ts", import.meta.url));

/** How long a runner has to obey before it is killed. */
const GRACE_MS = 4_000;

/** A long-lived process that holds a browser and loaded models, and runs one job at a time. */
class Runner {
  private readonly child: ChildProcess;
  private readonly exited: Promise<void>;
  private onExit: ((cause: string) => void) | undefined;
  alive = true;

  constructor(
    config: Config,
    /** Of the code, pages and browser that it loads. */
    readonly fingerprint: WorkerFingerprint,
  ) {
    this.child = fork(launcher, [program], { execArgv: [] });
    this.exited = new Promise((resolve) => {
      const end = (cause: string): void => {
        this.alive = false;
        this.onExit?.(cause);
        resolve();
      };
      this.child.once("exit", (code, signal) => end(signal ?? `exit status ${code}`));
      this.child.on("error", (error) => {
        this.child.kill("SIGKILL");
        end(error.message);
      });
    });
    // Sent rather than passed as an argument, which would show the database's password.
    this.child.send(config);
  }

  run(assignment: JobAssignment, { signal, yielding, listener }: Supervision): Promise<JobOutcome> {
    return new Promise((resolve) => {
      let killing: NodeJS.Timeout | undefined;
      const abort = (): void => {
        this.send({ kind: "abort" });
        killing = setTimeout(() => this.child.kill("SIGKILL"), GRACE_MS);
      };
      const askToYield = (): void => this.send({ kind: "yield" });
      const settle = (outcome: JobOutcome): void => {
        clearTimeout(killing);
        signal.removeEventListener("abort", abort);
        yielding.removeEventListener("abort", askToYield);
        this.child.off("message", receive);
        this.onExit = undefined;
        resolve(outcome);
      };
      const receive = (message: unknown): void => {
        const report = runnerMessageSchema.parse(message);
        if (report.kind === "done" || report.kind === "yielded" || report.kind === "failed")
          settle(report);
        else listener(report);
      };
      this.onExit = (cause) =>
        settle({ kind: "failed", message: `its process died (${cause}).`, blame: "unknown" });
      this.child.on("message", receive);
      signal.addEventListener("abort", abort);
      yielding.addEventListener("abort", askToYield);
      this.send({ kind: "run", ...assignment });
      if (yielding.aborted) askToYield();
    });
  }

  async close(): Promise<void> {
    if (this.child.connected) this.child.disconnect();
    const killing = setTimeout(() => this.child.kill("SIGKILL"), GRACE_MS);
    await this.exited;
    clearTimeout(killing);
  }

  private send(command: RunnerCommand): void {
    if (this.child.connected) this.child.send(command);
  }
}

/** Keeps models and browsers out of the process that holds the queue's locks. */
export class RunnerPool {
  private readonly idle = new Set<Runner>();
  private readonly busy = new Set<Runner>();
  private closed = false;

  constructor(
    private readonly config: Config,
    private readonly fingerprints: Fingerprints,
  ) {}

  /** The caller limits how many run at once. A runner that died, or loaded what has since changed, is replaced. */
  async run(assignment: JobAssignment, supervision: Supervision): Promise<JobOutcome> {
    if (this.closed)
      return { kind: "failed", message: "the worker is stopping.", blame: "unknown" };
    // Compared by identity: a runner may have loaded an edit that has since been undone.
    const fingerprint = this.fingerprints.current;
    for (const runner of this.idle) {
      if (runner.alive && runner.fingerprint === fingerprint) continue;
      this.idle.delete(runner);
      void runner.close();
    }
    const [runner = new Runner(this.config, fingerprint)] = this.idle;
    this.idle.delete(runner);
    this.busy.add(runner);
    try {
      return await runner.run(assignment, supervision);
    } finally {
      this.busy.delete(runner);
      this.idle.add(runner);
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.idle, ...this.busy].map((runner) => runner.close()));
  }
}
