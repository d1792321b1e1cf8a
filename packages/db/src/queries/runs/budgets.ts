import { withBudget } from "@tandem/core/experiments";
import type { Budget } from "@tandem/core/llm";
import { and, eq, gt, inArray, ne, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { endpointPlaces, usage } from "../../schema/endpoints.ts";
import { experiments } from "../../schema/experiments.ts";
import { experimentStages } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";
import { onlyRow } from "../only-row.ts";
import { addLog } from "./logs.ts";

/** The scopes that a budget bounds. Without them, the whole run. */
interface Part {
  scopes?: string[];
}

/** The keys of the run's stages that a budget bounds. */
function stagesUnder(db: Database, experimentId: string, { scopes }: Part): SQLWrapper {
  const { scope } = experimentStages;
  const within = scopes?.map((one) => sql`starts_with(${scope} || ' · ', ${`${one} · `})`) ?? [];
  return db
    .select({ key: experimentStages.stageKey })
    .from(experimentStages)
    .where(and(eq(experimentStages.experimentId, experimentId), or(...within)));
}

export async function isStageUnder(
  db: Database,
  { experimentId, stageKey }: { experimentId: string; stageKey: string },
  part: Part,
): Promise<boolean> {
  const { rows } = await db.execute(
    sql`select where ${stageKey} in ${stagesUnder(db, experimentId, part)}`,
  );
  return rows.length > 0;
}

export const sumOf = (amount: SQLWrapper): SQL<number> =>
  sql`coalesce(sum(${amount}), 0)`.mapWith(Number);

/** Calls from before an endpoint had prices count as free, so that the rest still counts. */
export async function spentUnder(
  db: Database,
  experimentId: string,
  part: Part,
): Promise<Required<Budget>> {
  const rows = await db
    .select({
      dollars: sumOf(usage.dollars),
      tokens: sumOf(sql`${usage.promptTokens} + ${usage.completionTokens}`),
    })
    .from(usage)
    .where(inArray(usage.stageKey, stagesUnder(db, experimentId, part)));
  return onlyRow(rows, "sum of usage");
}

/** What the requests in flight that match may come to cost. */
export async function reservedWhere(db: Database, matches: SQL): Promise<Required<Budget>> {
  const rows = await db
    .select({
      dollars: sumOf(endpointPlaces.reservedDollars),
      tokens: sumOf(endpointPlaces.reservedTokens),
    })
    .from(endpointPlaces)
    .where(and(matches, gt(endpointPlaces.expiresAt, sql`now()`)));
  return onlyRow(rows, "sum of reservations");
}

export function reservedUnder(
  db: Database,
  experimentId: string,
  part: Part,
): Promise<Required<Budget>> {
  return reservedWhere(db, inArray(endpointPlaces.stageKey, stagesUnder(db, experimentId, part)));
}

/**
 * Replaces the run's budget, or that of a variant of its sweep. False for a run that is over for
 * good. No stage's input holds a budget, so replay is the same. Throws `InputError`.
 */
export function setBudget(
  db: Database,
  { id, variant }: { id: string; variant?: string },
  budget: Budget,
  setBy: string,
): Promise<boolean> {
  return db.transaction(async (transaction) => {
    const isOpen = and(eq(experiments.id, id), ne(experiments.status, "succeeded"));
    const [run] = await transaction.select().from(experiments).where(isOpen).for("no key update");
    if (!run) return false;
    const settings = withBudget(run.settings, budget, variant);
    await transaction.update(experiments).set({ settings }).where(isOpen);
    const which = variant === undefined ? "the budget" : `the budget of "${variant}"`;
    await addLog(transaction, id, "info", `${setBy} set ${which} to ${JSON.stringify(budget)}`);
    return true;
  });
}
