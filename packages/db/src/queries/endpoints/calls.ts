import { costOf, type Tokens } from "@tandem/core/llm";
import { and, desc, eq, getTableColumns, isNotNull, lt, lte } from "drizzle-orm";
import { z } from "zod";
import { calls } from "../../schema/endpoints.ts";
import { experiments } from "../../schema/experiments.ts";
import type { Database } from "../../store.ts";
import { type Page, type PageRequest, readCursor, toPage } from "../page.ts";
import type { SentCall } from "./spending.ts";

/** For each endpoint. */
export const CALLS_KEPT = 1000;

/** Adds a request that has ended to its endpoint's latest, and drops the oldest. */
export async function logCall(
  db: Database,
  { endpoint: { id: endpointId, prices }, spender }: SentCall,
  { tokens, seconds, failure }: { tokens?: Tokens; seconds: number; failure?: string },
): Promise<void> {
  await db.insert(calls).values({
    ...spender,
    endpointId,
    seconds,
    failure,
    promptTokens: tokens?.prompt,
    completionTokens: tokens?.completion,
    dollars: tokens && prices && costOf(tokens, prices),
  });
  const isOwn = eq(calls.endpointId, endpointId);
  const firstDropped = db
    .select({ id: calls.id })
    .from(calls)
    .where(isOwn)
    .orderBy(desc(calls.id))
    .offset(CALLS_KEPT)
    .limit(1);
  await db.delete(calls).where(and(isOwn, lte(calls.id, firstDropped)));
}

type Call = typeof calls.$inferSelect & { run: { id: string; name: string } | null };

/** Newest first. */
export async function listCalls(
  db: Database,
  endpointId: string,
  { outcome, cursor, limit }: PageRequest & { outcome?: "failed" },
): Promise<Page<Call>> {
  const last = readCursor(cursor, z.int());
  const rows = await db
    .select({ ...getTableColumns(calls), run: { id: experiments.id, name: experiments.name } })
    .from(calls)
    .leftJoin(experiments, eq(experiments.id, calls.experimentId))
    .where(
      and(
        eq(calls.endpointId, endpointId),
        outcome && isNotNull(calls.failure),
        last === undefined ? undefined : lt(calls.id, last),
      ),
    )
    .orderBy(desc(calls.id))
    .limit(limit + 1);
  return toPage(rows, limit, ({ id }) => id);
}
