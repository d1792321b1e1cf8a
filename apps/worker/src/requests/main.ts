import { HEARTBEAT_MS, laneTopic, replyTo, takeRequests, takeTasks } from "@tandem/db";
import { processLogger } from "@tandem/db/log";
import { spendAs } from "../models/endpoint/index.ts";
import { Workbench } from "../runner/workbench.ts";
import { answer } from "./answer.ts";
import { type Briefing, briefingSchema } from "./briefing.ts";
import type { Desk } from "./desk.ts";
import { OpenPages } from "./open-pages.ts";
import { serve } from "./serve.ts";
import { runTask } from "./tasks/run-task.ts";

/** Most of them wait for an endpoint or a page. */
const REQUESTS_AT_ONCE = 64;
const TASKS_AT_ONCE = 4;
/** With those that wait for an approval. Each keeps its page open. */
const MOST_TASK_PAGES = 32;

const leaving = new AbortController();
let workbench: Workbench | undefined;

async function open({ config, worker, lane, logLevel }: Briefing): Promise<void> {
  const logger = processLogger(`${lane} requests`).child({ worker }, { level: logLevel });
  workbench = new Workbench(config, (line) => logger.info(line));
  const { store } = workbench;
  const pages = new OpenPages();
  const desk: Desk = { worker, store, workbench, logger, pages, leaving: leaving.signal };
  const onError = (error: unknown): void => logger.error({ err: error }, "The database failed");
  const common = { until: leaving.signal, onError };

  void serve({
    ...common,
    watch: await store.notices.watch(laneTopic(lane)),
    atOnce: REQUESTS_AT_ONCE,
    take: (limit) => takeRequests(store.db, worker, lane, limit),
    handle: async (request) => replyTo(store.db, request.id, await answer(request, desk)),
  });
  if (lane !== "browser") return;
  setInterval(() => pages.sweep(store.db).catch(onError), HEARTBEAT_MS);
  void serve({
    ...common,
    watch: await store.notices.watch(laneTopic(lane)),
    atOnce: TASKS_AT_ONCE,
    inHand: MOST_TASK_PAGES,
    take: (limit) => takeTasks(store.db, worker, limit),
    handle: (task, idle) =>
      spendAs({ source: "task", taskId: task.id }, () => runTask(task, desk, idle)),
  });
}

async function leave(): Promise<void> {
  leaving.abort();
  await workbench?.closeBrowser();
  process.exit(0);
}

process.once("message", (message) => open(briefingSchema.parse(message)));
process.once("disconnect", leave);
process.once("SIGTERM", leave);
// Ctrl-C reaches the whole process group. The worker stops its children in order.
process.on("SIGINT", () => undefined);
if (!process.connected) await leave();
