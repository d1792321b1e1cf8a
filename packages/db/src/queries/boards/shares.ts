import { at } from "@tandem/core/common";
import { desc, eq } from "drizzle-orm";
import { shares } from "../../schema/results.ts";
import type { Database } from "../../store.ts";
import { randomSecret } from "../accounts/tokens.ts";
import { eqIfGiven } from "../eq-if-given.ts";
import type { Leaderboard } from "./leaderboards.ts";
import { withBoardNames } from "./result-views.ts";

export type Share = typeof shares.$inferSelect & { datasetName: string | null };

export async function createShare(
  db: Database,
  { key, board, datasetName }: Leaderboard,
  createdBy: string,
  description = "",
): Promise<Share> {
  const rows = await db
    .insert(shares)
    .values({ secret: randomSecret(), boardKey: key, board, createdBy, description })
    .returning();
  return { ...at(rows, 0), datasetName };
}

/** Newest first. */
export async function listShares(db: Database, boardKey?: string): Promise<Share[]> {
  const rows = await db
    .select()
    .from(shares)
    .where(eqIfGiven(shares.boardKey, boardKey))
    .orderBy(desc(shares.createdAt), shares.id);
  return withBoardNames(db, rows);
}

export async function findShare(
  db: Database,
  secret: string,
): Promise<Pick<Share, "boardKey" | "description"> | undefined> {
  return (await db.select().from(shares).where(eq(shares.secret, secret)))[0];
}

/** Nothing when there is no such link. */
export async function describeShare(
  db: Database,
  id: string,
  description: string,
): Promise<Share | undefined> {
  const rows = await db.update(shares).set({ description }).where(eq(shares.id, id)).returning();
  return (await withBoardNames(db, rows))[0];
}

/** False when there is no such link. */
export async function deleteShare(db: Database, id: string): Promise<boolean> {
  const rows = await db.delete(shares).where(eq(shares.id, id)).returning({ id: shares.id });
  return rows.length > 0;
}
