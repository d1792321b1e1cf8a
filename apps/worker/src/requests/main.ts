import { laneTopic, replyTo, takeRequests } from "@tandem/db";
import pino from "pino";
import { Workbench } from "../runner/workbench.ts";
import { answer } from "./answer.ts";
import { type Briefing, briefingSchema } from "./briefing.ts";
import type { Desk } from "./desk.ts";
import { serve } from "./serve.ts";

/** Most of them wait for an endpoint or a page. */
const REQUESTS_AT_ONCE = 64;

let workbench: Workbench | undefined;

async function open({ config, worker, lane, logLevel }: Briefing): Promise<void> {
  const logger = pino({ name: `${lane} requests`, level: logLevel });
  workbench = new Workbench(config, (line) => logger.info(line));
  const { store } = workbench;
  const desk: Desk = { worker, store, workbench, logger };
  const onError = (error: unknown): void => logger.error({ err: error }, "The database failed");
  await serve({
    watch: await store.notices.watch(laneTopic(lane)),
    atOnce: REQUESTS_AT_ONCE,
    take: (limit) => takeRequests(store.db, worker, lane, limit),
    handle: async (request) => replyTo(store.db, request.id, await answer(request, desk)),
    onError,
  });
}

async function leave(): Promise<void> {
  await workbench?.closeBrowser();
  process.exit(0);
}

process.once("message", (message) => open(briefingSchema.parse(message)));
process.once("disconnect", leave);
process.once("SIGTERM", leave);
// Ctrl-C reaches the whole process group. The worker stops its children in order.
process.on("SIGINT", () => undefined);
if (!process.connected) await leave();
