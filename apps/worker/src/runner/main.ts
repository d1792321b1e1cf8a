import { InputError } from "@tandem/core/common";
import { isOperationName } from "@tandem/core/experiments";
import { isConnectionError } from "@tandem/db";
import { processLogger } from "@tandem/db/log";
import { configSchema } from "../config.ts";
import { handlers } from "../jobs/index.ts";
import { causeOf } from "../orchestration/cause.ts";
import { RunnerContext } from "./context.ts";
import { type JobAssignment, type RunnerMessage, runnerCommandSchema } from "./messages.ts";
import { withPulse } from "./pulse.ts";
import { ScreenFeed } from "./screen-feed.ts";
import { onWaiting } from "./waiting.ts";

const PROGRESS_MS = 250;

processLogger("runner");

let runner: RunnerContext | undefined;
let current = new AbortController();
let isAskedToYield = false;

class Yield extends Error {}

function yieldIfAsked(): void {
  if (isAskedToYield) throw new Yield();
}

function report(message: RunnerMessage): void {
  if (process.connected) process.send?.(message, () => undefined);
}

async function run(
  host: RunnerContext,
  { operation, input, ...assignment }: JobAssignment,
): Promise<void> {
  current = new AbortController();
  isAskedToYield = false;
  const { signal } = current;
  let reportedAt = 0;
  const progress = (fraction: number): void => {
    signal.throwIfAborted();
    if (Date.now() - reportedAt < PROGRESS_MS) return;
    reportedAt = Date.now();
    report({ kind: "progress", fraction });
  };
  const feed = new ScreenFeed((shown) => report({ kind: "screen", shown }));
  try {
    if (!isOperationName(operation))
      throw new Error(`this worker has no operation "${operation}". Upgrade it.`);
    const warn = (message: string): void => report({ kind: "log", level: "warning", message });
    const job = { ...assignment, signal, warn, feed };
    const { store, config } = host;
    const context = { ...job, store, config, runner: host, progress, yieldIfAsked };
    const output = await withPulse(
      () => report({ kind: "pulse" }),
      () => host.during(job, () => handlers[operation].run(input, context)),
    );
    report({ kind: "done", output });
  } catch (error) {
    if (error instanceof Yield) return report({ kind: "yielded" });
    const stack = error instanceof Error ? error.stack : undefined;
    report({ kind: "failed", message: causeOf(error), stack, blame: blameFor(error) });
  } finally {
    feed.stop();
  }
}

function blameFor(error: unknown): "input" | "outage" | "unknown" {
  if (error instanceof InputError) return "input";
  return isConnectionError(error) ? "outage" : "unknown";
}

onWaiting((isWaiting) => report({ kind: "waiting", isWaiting }));

// The first message is the configuration; all others are commands.
process.on("message", (message) => {
  if (!runner) {
    runner = new RunnerContext(configSchema.parse(message), (line) =>
      report({ kind: "log", level: "info", message: line }),
    );
    return;
  }
  const command = runnerCommandSchema.parse(message);
  if (command.kind === "run") void run(runner, command);
  else if (command.kind === "yield") isAskedToYield = true;
  else current.abort();
});

async function leave(): Promise<void> {
  current.abort();
  await runner?.closeBrowser();
  process.exit(0);
}

process.once("disconnect", leave);
process.once("SIGTERM", leave);
// Ctrl-C reaches the whole process group. The worker stops its runners in order.
process.on("SIGINT", () => undefined);
if (!process.connected) await leave();
