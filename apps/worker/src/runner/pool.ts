import { type ChildProcess, fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Config } from "../config.ts";
import { type Assignment, type News, type Order, type Outcome, reportSchema } from "./messages.ts";

type Listener = (news: News) => void;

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

  constructor(config: Config) {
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

  run(
    { operation, stageKey, input, devices }: Assignment,
    signal: AbortSignal,
    listener: Listener,
  ): Promise<Outcome> {
    return new Promise((resolve) => {
      let killing: NodeJS.Timeout | undefined;
      const abort = (): void => {
        this.order({ kind: "abort" });
        killing = setTimeout(() => this.child.kill("SIGKILL"), GRACE_MS);
      };
      const settle = (outcome: Outcome): void => {
        clearTimeout(killing);
        signal.removeEventListener("abort", abort);
        this.child.off("message", receive);
        this.onExit = undefined;
        resolve(outcome);
      };
      const receive = (message: unknown): void => {
        const report = reportSchema.parse(message);
        if (report.kind === "done" || report.kind === "failed") settle(report);
        else listener(report);
      };
      this.onExit = (cause) =>
        settle({ kind: "failed", message: `its process died (${cause}).`, blame: "unknown" });
      this.child.on("message", receive);
      signal.addEventListener("abort", abort);
      this.order({ kind: "run", operation, stageKey, input, devices });
    });
  }

  async close(): Promise<void> {
    if (this.child.connected) this.child.disconnect();
    const killing = setTimeout(() => this.child.kill("SIGKILL"), GRACE_MS);
    await this.exited;
    clearTimeout(killing);
  }

  private order(order: Order): void {
    if (this.child.connected) this.child.send(order);
  }
}

/** Keeps models and browsers out of the process that holds the queue's locks. */
export class RunnerPool {
  private readonly idle = new Set<Runner>();
  private readonly busy = new Set<Runner>();
  private closed = false;

  constructor(private readonly config: Config) {}

  /** The caller limits how many run at once. A runner that died is replaced. */
  async run(assignment: Assignment, signal: AbortSignal, listener: Listener): Promise<Outcome> {
    if (this.closed)
      return { kind: "failed", message: "the worker is stopping.", blame: "unknown" };
    for (const runner of this.idle) if (!runner.alive) this.idle.delete(runner);
    const [runner = new Runner(this.config)] = this.idle;
    this.idle.delete(runner);
    this.busy.add(runner);
    try {
      return await runner.run(assignment, signal, listener);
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
