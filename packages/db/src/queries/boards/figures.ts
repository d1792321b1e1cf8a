import type { Figure } from "@tandem/core/scoring";
import { and, desc, eq, inArray, isNull, sql } from "drizzle-orm";
import { hashJson } from "../../hash.ts";
import { figures } from "../../schema/results.ts";
import type { Database } from "../../store.ts";
import { onlyRow } from "../only-row.ts";

export type StoredFigure = typeof figures.$inferSelect;

const rowOf = (boardKey: string, figure: Figure): typeof figures.$inferInsert => ({
  id: hashJson([boardKey, figure]),
  boardKey,
  ...figure,
});

/** The same figure is stored once. */
export async function addFigure(
  db: Database,
  boardKey: string,
  figure: Figure,
): Promise<StoredFigure> {
  const rows = await db
    .insert(figures)
    .values(rowOf(boardKey, figure))
    .onConflictDoUpdate({ target: figures.id, set: { removedAt: null } })
    .returning();
  return onlyRow(rows, "new figure");
}

/** Adds those that the board never had. */
export async function offerFigures(
  db: Database,
  boardKey: string,
  offered: readonly Figure[],
): Promise<void> {
  if (offered.length === 0) return;
  await db
    .insert(figures)
    .values(offered.map((figure) => rowOf(boardKey, figure)))
    .onConflictDoNothing();
}

/** Highest first. */
export function listFigures(db: Database, boardKeys: string[]): Promise<StoredFigure[]> {
  return db
    .select()
    .from(figures)
    .where(and(inArray(figures.boardKey, boardKeys), isNull(figures.removedAt)))
    .orderBy(desc(figures.value), figures.name);
}

/** False when there is no such figure. */
export async function removeFigure(db: Database, id: string): Promise<boolean> {
  const rows = await db
    .update(figures)
    .set({ removedAt: sql`now()` })
    .where(and(eq(figures.id, id), isNull(figures.removedAt)))
    .returning({ id: figures.id });
  return rows.length > 0;
}
