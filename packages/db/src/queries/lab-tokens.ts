import { and, desc, eq, isNull } from "drizzle-orm";
import { tokens } from "../schema/index.ts";
import type { Database } from "../store.ts";
import type { Token } from "./tokens.ts";

// A token made on the command line belongs to the lab, not to a member.

export function listLabTokens(db: Database): Promise<Token[]> {
  const { id, name, role, userId, createdAt, lastUsedAt } = tokens;
  return db
    .select({ id, name, role, userId, createdAt, lastUsedAt })
    .from(tokens)
    .where(isNull(userId))
    .orderBy(desc(createdAt));
}

/** False when the lab has no such token. */
export async function deleteLabToken(db: Database, id: string): Promise<boolean> {
  const rows = await db
    .delete(tokens)
    .where(and(eq(tokens.id, id), isNull(tokens.userId)))
    .returning({ id: tokens.id });
  return rows.length > 0;
}
