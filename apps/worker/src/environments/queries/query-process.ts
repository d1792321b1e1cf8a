import { type ChildProcess, fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import { QueryError } from "@tandem/core/environments";
import type { Call, Calls, Reply } from "./calls.ts";

const launcher = fileURLToPath(new URL("../../../../../bin/run.js", import.meta.url));
const program = fileURLToPath(new URL("./main.ts", import.meta.url));

const HEAP_MB = 512;
/** The first start on a machine builds the program. */
const START_MS = 60_000;

/**
 * Runs suites' queries, one call at a time. Members write them, and one can take all the time or
 * memory there is. A thread would not do: V8 ends the whole process when a thread's text is too long.
 */
export class QueryProcess {
  private child?: ChildProcess;
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly callMs = 15_000) {}

  drawTask: Calls["drawTask"] = (...args) => this.ask({ name: "drawTask", args });
  judgeGoal: Calls["judgeGoal"] = (...args) => this.ask({ name: "judgeGoal", args });

  /** The next call starts it again. */
  close(): void {
    this.child?.kill("SIGKILL");
    this.child = undefined;
  }

  private ask<Result>(call: Call): Promise<Result> {
    const asked = this.last.then(async () => {
      const child = this.child?.connected ? this.child : await this.start();
      child.send(call);
      return this.reply<Result>(child, this.callMs);
    });
    // Its caller is told of a failure, and the next call is not.
    this.last = asked.catch(() => undefined);
    return asked;
  }

  private async start(): Promise<ChildProcess> {
    const child = fork(launcher, [program], {
      execArgv: [`--max-old-space-size=${HEAP_MB}`],
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    this.child = child;
    child.on("error", () => child.kill("SIGKILL")).unref();
    child.channel?.unref();
    await this.reply(child, START_MS).catch(() => {
      throw new QueryError("The process that runs a suite's queries did not start.");
    });
    return child;
  }

  private reply<Result>(child: ChildProcess, limitMs: number): Promise<Result> {
    return new Promise((resolve, reject) => {
      const onReply = (reply: Reply<Result>): void => {
        clearTimeout(timer);
        child.off("message", onReply).off("exit", onExit);
        if ("error" in reply) reject(new QueryError(reply.error));
        else resolve(reply.result);
      };
      const stop = (excess: string): void => {
        this.close();
        onReply({ error: `The task's queries took over ${excess}, and were stopped.` });
      };
      const onExit = (): void => stop(`${HEAP_MB} MB of memory`);
      const timer = setTimeout(() => stop(`${limitMs / 1000} s`), limitMs);
      child.on("message", onReply).on("exit", onExit);
    });
  }
}

/** Starts at its first call, and ends with this process. */
export const queries = new QueryProcess();
