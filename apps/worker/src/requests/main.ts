import { HEARTBEAT_MS, laneTopic, replyTo, takeRequests, takeTasks } from "@tandem/db";
import { processLogger } from "@tandem/db/log";
import { spendAs } from "../models/endpoint/meter.ts";
import { RunnerContext } from "../runner/context.ts";
import { answer } from "./answer.ts";
import type { RequestContext } from "./context.ts";
import { type LaneSetup, laneSetupSchema } from "./lane-setup.ts";
import { OpenBrowsers } from "./open-browsers.ts";
import { OpenPages } from "./open-pages.ts";
import { serve } from "./serve.ts";
import { serveTask } from "./tasks/run-task.ts";

/** Most of them wait for an endpoint or a page. */
const REQUESTS_AT_ONCE = 64;
const TASKS_AT_ONCE = 4;
/** With those that wait for an approval. Each keeps its page open. */
const MOST_TASK_PAGES = 32;

const leaving = new AbortController();
let runner: RunnerContext | undefined;

async function open({ config, worker, lane, logLevel }: LaneSetup): Promise<void> {
  const logger = processLogger(`${lane} requests`).child({ worker }, { level: logLevel });
  runner = new RunnerContext(config, (line) => logger.info(line));
  const { store } = runner;
  const [pages, browsers] = [new OpenPages(), new OpenBrowsers()];
  const context: RequestContext = {
    worker,
    store,
    runner,
    logger,
    pages,
    browsers,
    leaving: leaving.signal,
  };
  const onError = (error: unknown): void => logger.error({ err: error }, "The database failed");
  const common = { until: leaving.signal, onError };

  void serve({
    ...common,
    watch: await store.notices.watch(laneTopic(lane)),
    atOnce: REQUESTS_AT_ONCE,
    take: (limit) => takeRequests(store.db, worker, lane, limit),
    handle: async (request) => replyTo(store.db, request.id, await answer(request, context)),
  });
  if (lane !== "browser") return;
  setInterval(() => pages.sweep(store.db).catch(onError), HEARTBEAT_MS);
  setInterval(() => browsers.sweep().catch(onError), HEARTBEAT_MS);
  void serve({
    ...common,
    watch: await store.notices.watch(laneTopic(lane)),
    atOnce: TASKS_AT_ONCE,
    inHand: MOST_TASK_PAGES,
    take: (limit) => takeTasks(store.db, worker, limit),
    handle: (task, idle) =>
      spendAs({ source: "task", taskId: task.id }, () => serveTask(task, context, idle)),
  });
}

async function leave(): Promise<void> {
  leaving.abort();
  await runner?.closeBrowser();
  process.exit(0);
}

process.once("message", (message) => open(laneSetupSchema.parse(message)));
process.once("disconnect", leave);
process.once("SIGTERM", leave);
// Ctrl-C reaches the whole process group. The worker stops its children in order.
process.on("SIGINT", () => undefined);
if (!process.connected) await leave();
