import { type AgentSpec, modelIdsOf } from "@tandem/core/agents";
import { sum } from "@tandem/core/common";
import {
  capInForce,
  costOf,
  DailyCapError,
  reaches,
  type Spending,
  type SpendingSource,
  type Tokens,
} from "@tandem/core/llm";
import { and, desc, eq, gt, inArray, type SQL, sql } from "drizzle-orm";
import { endpoints, spending, taskCosts } from "../../schema/endpoints.ts";
import { models } from "../../schema/models.ts";
import { tasks } from "../../schema/tasks.ts";
import type { Database } from "../../store.ts";
import { onlyRow } from "../only-row.ts";
import { sumOf } from "../runs/budgets.ts";
import type { Endpoint } from "./endpoints.ts";
import { addUsage } from "./usage.ts";

/** Whom a call is made for. */
export type Spender =
  | { source: "run" | "test"; experimentId: string; stageKey: string }
  | { source: "task"; taskId: string }
  | { source: Exclude<SpendingSource, "run" | "test" | "task"> };

/** By the database's clock, on which all workers agree. */
const today = sql`(now() at time zone 'UTC')::date`;
const inLastDays = (days: number): SQL => gt(spending.day, sql`${today} - ${days}::int`);

const SUMMED = [
  "calls",
  "unpricedCalls",
  "unanswered",
  "promptTokens",
  "completionTokens",
  "dollars",
] as const;

/** Returns the day that it was added to. */
async function addSpending(
  db: Database,
  key: { endpointId: string; day: string | SQL; source: SpendingSource },
  added: Partial<Spending>,
): Promise<string> {
  const { promptTokens = 0, completionTokens = 0 } = added;
  const sums = SUMMED.map((name) => [name, sql`${spending[name]} + ${added[name] ?? 0}`]);
  const most = { mostPromptTokens: promptTokens, mostCompletionTokens: completionTokens };
  const rows = await db
    .insert(spending)
    .values({ ...key, ...added, ...most })
    .onConflictDoUpdate({
      target: [spending.endpointId, spending.day, spending.source],
      set: {
        ...Object.fromEntries(sums),
        mostPromptTokens: sql`greatest(${spending.mostPromptTokens}, ${promptTokens})`,
        mostCompletionTokens: sql`greatest(${spending.mostCompletionTokens}, ${completionTokens})`,
      },
    })
    .returning({ day: spending.day });
  return onlyRow(rows, "day's spending").day;
}

export interface SentCall {
  endpoint: Endpoint;
  spender: Spender;
  /** The day that pays for it. */
  day: string;
}

/** Written before a request goes, so that one whose process dies is on record too. */
export async function recordRequest(
  db: Database,
  endpoint: Endpoint,
  spender: Spender,
): Promise<SentCall> {
  const key = { endpointId: endpoint.id, day: today, source: spender.source };
  return { endpoint, spender, day: await addSpending(db, key, { unanswered: 1 }) };
}

/** Charges an answer to its endpoint's day, and to its stage or task. */
export async function recordAnswer(
  db: Database,
  { endpoint: { id: endpointId, prices }, spender, day }: SentCall,
  { modelId, tokens, seconds }: { modelId: string; tokens: Tokens; seconds: number },
): Promise<void> {
  const dollars = prices && costOf(tokens, prices);
  const used = {
    calls: 1,
    unpricedCalls: prices ? 0 : 1,
    promptTokens: tokens.prompt,
    completionTokens: tokens.completion,
    dollars: dollars ?? 0,
  };
  // First, and in no transaction with the rest, which fails if the run has been deleted meanwhile.
  await addSpending(db, { endpointId, day, source: spender.source }, { ...used, unanswered: -1 });
  if ("stageKey" in spender)
    await addUsage(db, { ...used, stageKey: spender.stageKey, modelId, seconds });
  if (spender.source !== "task") return;
  await db
    .insert(taskCosts)
    .values({ taskId: spender.taskId, dollars })
    .onConflictDoUpdate({
      target: taskCosts.taskId,
      set: { dollars: sql`${taskCosts.dollars} + excluded.dollars` },
    });
}

/** A column for a query on tasks: 0 if it asked no endpoint, and null if one had no prices. */
export const taskCost = sql<number | null>`(
  select case when count(*) = 0 then 0 else sum(costs.dollars) end
  from ${taskCosts} as costs where costs.task_id = ${tasks}.id)`;

export async function spentToday(
  db: Database,
  endpointId: string,
): Promise<{ spent: number; liftsAt: Date }> {
  const rows = await db
    .select({
      spent: sumOf(spending.dollars),
      liftsAt: sql`(${today} + 1)::text`.mapWith((day: string) => new Date(day)),
    })
    .from(spending)
    .where(and(eq(spending.endpointId, endpointId), eq(spending.day, today)));
  return onlyRow(rows, "sum of spending");
}

/** The dollars that it may yet spend today. Throws `DailyCapError` if there are none. */
export async function requireRoomToday(db: Database, endpoint: Endpoint): Promise<number> {
  const dailyCap = capInForce(endpoint);
  if (dailyCap === null) return Infinity;
  const { spent, liftsAt } = await spentToday(db, endpoint.id);
  if (!reaches(spent, dailyCap)) return dailyCap - spent;
  const reached = { endpoint: endpoint.name, spent, dailyCap, liftsAt: liftsAt.toISOString() };
  throw new DailyCapError(reached);
}

/** Throws `DailyCapError` if a model of the agent is on an endpoint that may spend no more today. */
export async function refuseCapped(db: Database, spec: AgentSpec): Promise<void> {
  const rows = await db
    .select({ endpoint: endpoints })
    .from(endpoints)
    .innerJoin(models, and(eq(models.name, endpoints.name), eq(models.backend, "endpoint")))
    .where(inArray(models.id, modelIdsOf(spec)));
  for (const { endpoint } of rows) await requireRoomToday(db, endpoint);
}

const RECENT_DAYS = 7;

/** The most that one call has read, and written, of late. Nothing if there was none. */
export async function largestCall(db: Database, endpointId: string): Promise<Tokens | undefined> {
  const rows = await db
    .select({
      prompt: sql<number>`coalesce(max(${spending.mostPromptTokens}), 0)`,
      completion: sql<number>`coalesce(max(${spending.mostCompletionTokens}), 0)`,
    })
    .from(spending)
    .where(and(eq(spending.endpointId, endpointId), inLastDays(RECENT_DAYS)));
  return rows.find(({ prompt, completion }) => prompt + completion > 0);
}

export type SpendingRow = typeof spending.$inferSelect;

/** Newest first. */
export function listSpending(
  db: Database,
  endpointId: string,
  days: number,
): Promise<SpendingRow[]> {
  return db
    .select()
    .from(spending)
    .where(and(eq(spending.endpointId, endpointId), inLastDays(days)))
    .orderBy(desc(spending.day), desc(spending.dollars), spending.source);
}

export function totalSpending(rows: readonly Spending[]): Spending {
  const total = (name: keyof Spending): number => sum(rows.map((row) => row[name]));
  return {
    calls: total("calls"),
    unpricedCalls: total("unpricedCalls"),
    unanswered: total("unanswered"),
    promptTokens: total("promptTokens"),
    completionTokens: total("completionTokens"),
    dollars: total("dollars"),
  };
}
