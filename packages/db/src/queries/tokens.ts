import { randomBytes } from "node:crypto";
import { and, desc, eq, getTableColumns, sql } from "drizzle-orm";
import { sha256 } from "../hash.ts";
import { type MemberRole, tokens } from "../schema/index.ts";
import type { Database } from "../store.ts";
import { onlyRow } from "./only-row.ts";

export type Token = Omit<typeof tokens.$inferSelect, "secretHash">;

const { secretHash: _, ...shownColumns } = getTableColumns(tokens);

export function randomSecret(): string {
  return randomBytes(24).toString("hex");
}

/** Our secrets are 192 random bits, so a fast hash without a salt is enough. */
export function hashSecret(secret: string): string {
  return sha256(secret);
}

/** The secret cannot be read again: only its hash is stored. */
export async function createToken(
  db: Database,
  { name, role, userId }: { name: string; role: MemberRole; userId?: string },
): Promise<{ id: string; secret: string }> {
  const secret = `tandem_${randomSecret()}`;
  const rows = await db
    .insert(tokens)
    .values({ name, role, userId, secretHash: hashSecret(secret) })
    .returning({ id: tokens.id });
  return { id: onlyRow(rows, "new token").id, secret };
}

/** Also notes the use, at most once a minute, so that most requests write nothing. */
export async function findToken(db: Database, secret: string): Promise<Token | undefined> {
  const [found] = await db
    .select({
      token: shownColumns,
      noted: sql<boolean | null>`${tokens.lastUsedAt} > now() - interval '1 minute'`,
    })
    .from(tokens)
    .where(eq(tokens.secretHash, hashSecret(secret)));
  if (found && !found.noted) {
    await db.update(tokens).set({ lastUsedAt: sql`now()` }).where(eq(tokens.id, found.token.id));
  }
  return found?.token;
}

export async function listTokens(db: Database, userId: string): Promise<Token[]> {
  return db
    .select(shownColumns)
    .from(tokens)
    .where(eq(tokens.userId, userId))
    .orderBy(desc(tokens.createdAt));
}

/** False when this user has no such token. */
export async function deleteToken(db: Database, id: string, userId: string): Promise<boolean> {
  const rows = await db
    .delete(tokens)
    .where(and(eq(tokens.id, id), eq(tokens.userId, userId)))
    .returning({ id: tokens.id });
  return rows.length > 0;
}
