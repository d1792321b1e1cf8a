import { randomUUID } from "node:crypto";
import { InputError } from "@tandem/core/common";
import { DailyCapError } from "@tandem/core/llm";
import {
  type Lane,
  type RequestInput,
  type RequestName,
  type RequestOutput,
  requestKinds,
  requestSchemas,
} from "@tandem/core/serving";
import { and, eq, isNotNull, isNull, lt, or, type SQL, sql } from "drizzle-orm";
import { notice, type Watch } from "../../notices.ts";
import { type Reply, requests } from "../../schema/requests.ts";
import type { Database, Store } from "../../store.ts";
import { listLiveWorkers } from "./workers.ts";

const LOOK_MS = 1_000;

/** No worker took the request, or the one that did has gone or run out of time. */
export class UnansweredError extends Error {
  override readonly name = "UnansweredError";
}

/** A worker tried, and its model or browser failed. */
export class RequestFailedError extends Error {
  override readonly name = "RequestFailedError";
}

export const laneTopic = (lane: Lane): string => `lane ${lane}`;
const replyTopic = (id: string): string => `reply ${id}`;

/** A request is worthless after a crash, so its statements do not wait for the disk. */
const undurable = sql`set_config('synchronous_commit', 'off', true)`;

/**
 * Has a worker answer a request, at most once. Throws `InputError` when its handler does, and
 * otherwise `UnansweredError` or `RequestFailedError`.
 */
export async function ask<Name extends RequestName>(
  { db, notices }: Store,
  kind: Name,
  input: RequestInput<Name>,
  addressee?: string,
): Promise<RequestOutput<Name>> {
  const { lane, seconds } = requestKinds[kind];
  const id = randomUUID();
  const watch = await notices.watch(replyTopic(id));
  try {
    await db
      .insert(requests)
      .values({ id, kind, lane, input, addressee })
      .returning({ undurable, notice: notice(laneTopic(lane)) });
    const reply = await awaitReply(db, watch, id, seconds);
    if (reply.status === "refused") throw new InputError(reply.problems);
    if (reply.status === "capped") throw new DailyCapError(reply.cap);
    if (reply.status === "failed") throw new RequestFailedError(reply.message);
    return requestSchemas[kind].output.parse(reply.output);
  } catch (error) {
    await db.delete(requests).where(eq(requests.id, id));
    throw error;
  } finally {
    watch.close();
  }
}

async function awaitReply(db: Database, watch: Watch, id: string, seconds: number): Promise<Reply> {
  const deadline = Date.now() + seconds * 1000;
  while (Date.now() < deadline) {
    await watch.next(LOOK_MS);
    const [answered] = await db
      .delete(requests)
      .where(and(eq(requests.id, id), isNotNull(requests.reply)))
      .returning({ undurable, reply: requests.reply });
    if (answered?.reply) return answered.reply;

    const [waiting] = await db
      .select({ worker: sql<string | null>`coalesce(${requests.takenBy}, ${requests.addressee})` })
      .from(requests)
      .where(eq(requests.id, id));
    const live = await listLiveWorkers(db);
    if (live.length === 0) throw new UnansweredError("No worker is running. Start one.");
    if (waiting?.worker && !live.some((worker) => worker.id === waiting.worker)) {
      throw new UnansweredError("The worker that had this request has stopped.");
    }
  }
  throw new UnansweredError(`No worker answered within ${seconds} s.`);
}

const waitingFor = (worker: string, lane: Lane): SQL | undefined =>
  and(
    eq(requests.lane, lane),
    isNull(requests.takenBy),
    or(isNull(requests.addressee), eq(requests.addressee, worker)),
  );

export async function hasWaitingRequest(
  db: Database,
  worker: string,
  lane: Lane,
): Promise<boolean> {
  return (await db.$count(requests, waitingFor(worker, lane))) > 0;
}

export interface TakenRequest {
  id: string;
  kind: string;
  input: unknown;
}

/** The oldest first. No two workers get the same one. */
export function takeRequests(
  db: Database,
  worker: string,
  lane: Lane,
  limit: number,
): Promise<TakenRequest[]> {
  const oldest = db
    .select({ id: requests.id })
    .from(requests)
    .where(waitingFor(worker, lane))
    .orderBy(requests.createdAt)
    .limit(limit)
    .for("update", { skipLocked: true });
  return db
    .update(requests)
    .set({ takenBy: worker })
    .where(sql`${requests.id} = any(array${oldest})`)
    .returning({ undurable, id: requests.id, kind: requests.kind, input: requests.input });
}

export async function replyTo(db: Database, id: string, reply: Reply): Promise<void> {
  await db
    .update(requests)
    .set({ reply })
    .where(eq(requests.id, id))
    .returning({ undurable, notice: notice(replyTopic(id)) });
}

/** Answers for a lane's process that has died. */
export async function failTakenRequests(
  db: Database,
  worker: string,
  lane: Lane,
  message: string,
): Promise<void> {
  await db
    .update(requests)
    .set({ reply: { status: "failed", message } })
    .where(and(eq(requests.takenBy, worker), eq(requests.lane, lane), isNull(requests.reply)));
}

/** Removes what a web server left behind when it died. */
export async function sweepRequests(db: Database): Promise<void> {
  const longest = Math.max(...Object.values(requestKinds).map(({ seconds }) => seconds));
  await db
    .delete(requests)
    .where(lt(requests.createdAt, sql`now() - ${2 * longest} * interval '1 second'`));
}
