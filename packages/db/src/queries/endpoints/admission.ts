import { InputError } from "@tandem/core/common";
import { budgetsOf } from "@tandem/core/experiments";
import {
  type Budget,
  budgetError,
  capInForce,
  costOf,
  reaches,
  spentPart,
  type Tokens,
} from "@tandem/core/llm";
import { eq, sql } from "drizzle-orm";
import { endpointPlaces } from "../../schema/endpoints.ts";
import type { Database } from "../../store.ts";
import { isStageUnder, reservedUnder, reservedWhere, spentUnder } from "../runs/budgets.ts";
import { findExperiment } from "../runs/experiments.ts";
import type { Endpoint } from "./endpoints.ts";
import { largestCall, requireRoomToday, type Spender } from "./spending.ts";

export interface Admission {
  endpoint: Endpoint;
  spender: Spender;
  /** The holder of the request's place. */
  holder: string;
  /** The most that the request should use, going by its length and its token cap. */
  estimate: Tokens;
}

interface BudgetOfRun {
  experimentId: string;
  budget: Budget;
  /** Both are absent for the run's own budget. */
  variant?: string;
  scopes?: string[];
}

/** A budget can change while its run goes on, so it is read for each call. */
async function budgetsOver(db: Database, spender: Spender): Promise<BudgetOfRun[]> {
  if (!("stageKey" in spender)) return [];
  const { experimentId } = spender;
  const run = await findExperiment(db, experimentId);
  if (!run) throw new Error("The run has been deleted.");
  const { budget, variants } = budgetsOf(run.settings);
  const over: BudgetOfRun[] = Object.keys(budget).length > 0 ? [{ budget, experimentId }] : [];
  for (const part of variants)
    if (await isStageUnder(db, spender, part)) over.push({ ...part, experimentId });
  return over;
}

/** Servers can count more than the estimate. Of one that has not answered yet, nothing is known. */
async function reservationFor(
  db: Database,
  { endpoint: { id, prices }, estimate }: Admission,
): Promise<Required<Budget>> {
  const largest = await largestCall(db, id);
  if (!largest) return { dollars: Infinity, tokens: Infinity };
  const prompt = Math.max(estimate.prompt, largest.prompt);
  const completion = Math.max(estimate.completion, largest.completion);
  const dollars = prices ? costOf({ prompt, completion }, prices) : 0;
  return { dollars, tokens: prompt + completion };
}

// A call is charged before its place is freed. So both of these read reservations first, and
// then what is spent: a call that ends in between counts twice, and never not at all.

async function fitsCap(db: Database, endpoint: Endpoint): Promise<boolean> {
  const reserved = await reservedWhere(db, eq(endpointPlaces.endpointId, endpoint.id));
  const room = await requireRoomToday(db, endpoint);
  return room === Infinity || !reaches(reserved.dollars, room);
}

async function fitsBudget(db: Database, endpoint: Endpoint, part: BudgetOfRun): Promise<boolean> {
  const { experimentId, budget, variant } = part;
  const field = variant ? `sweep.variants.${variant}.budget` : "budget";
  if (budget.dollars !== undefined && !endpoint.prices) {
    throw InputError.at(
      `${field}.dollars`,
      `the endpoint ${endpoint.name} has no prices. Give it some, or set budget.tokens, and resume.`,
    );
  }
  const reserved = await reservedUnder(db, experimentId, part);
  const spent = await spentUnder(db, experimentId, part);
  const usedUp = spentPart(budget, spent);
  if (usedUp) throw budgetError(field, variant ? "variant" : "run", usedUp);
  const tokens = spent.tokens + reserved.tokens;
  return !spentPart(budget, { dollars: spent.dollars + reserved.dollars, tokens });
}

/**
 * Whether a request may go now. It must wait while those in flight could use up the daily cap or
 * a budget, so that only one call passes a limit. Throws `InputError` once a limit is reached.
 */
export async function admitCall(db: Database, admission: Admission): Promise<boolean> {
  const { endpoint, spender, holder } = admission;
  const budgets = await budgetsOver(db, spender);
  if (capInForce(endpoint) === null && budgets.length === 0) return true;
  const { dollars, tokens } = await reservationFor(db, admission);
  const stage = "stageKey" in spender ? spender : undefined;

  return db.transaction(async (transaction) => {
    // Always the endpoint and then the run, which may use several endpoints.
    for (const id of [endpoint.id, ...(stage ? [stage.experimentId] : [])])
      await transaction.execute(sql`select pg_advisory_xact_lock(hashtext(${`spending ${id}`}))`);
    if (!(await fitsCap(transaction, endpoint))) return false;
    for (const part of budgets) if (!(await fitsBudget(transaction, endpoint, part))) return false;
    const held = await transaction
      .update(endpointPlaces)
      .set({ reservedDollars: dollars, reservedTokens: tokens, stageKey: stage?.stageKey })
      .where(eq(endpointPlaces.holder, holder))
      .returning({ place: endpointPlaces.place });
    return held.length > 0;
  });
}
