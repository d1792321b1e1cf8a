import { randomBytes } from "node:crypto";
import { and, desc, eq, getTableColumns, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { sha256 } from "../../hash.ts";
import { type MemberRole, tokens, users } from "../../schema/accounts.ts";
import type { Database } from "../../store.ts";
import { onlyRow } from "../only-row.ts";

export interface Token extends Omit<typeof tokens.$inferSelect, "secretHash"> {
  /** The owner's name. */
  owner: string | null;
  /** The owner's role as it is now. The lab's own tokens are an admin's. */
  role: MemberRole;
}

const { secretHash: _, ...ownColumns } = getTableColumns(tokens);
const shownColumns = {
  ...ownColumns,
  owner: users.name,
  role: sql<MemberRole>`coalesce(${users.role}, 'admin')`,
};

export function randomSecret(): string {
  return randomBytes(24).toString("hex");
}

/** Our secrets are 192 random bits, so a fast hash without a salt is enough. */
export function hashSecret(secret: string): string {
  return sha256(secret);
}

export function inDays(days: number): Date {
  return new Date(Date.now() + days * 24 * 60 * 60 * 1000);
}

export function unexpired(expiresAt: SQLWrapper): SQL {
  return sql`coalesce(${expiresAt} > now(), true)`;
}

/** The secret cannot be read again: only its hash is stored. */
export async function createToken(
  db: Database,
  token: Pick<typeof tokens.$inferInsert, "name" | "scope" | "userId" | "madeWith" | "expiresAt">,
): Promise<{ id: string; secret: string }> {
  const secret = `tandem_${randomSecret()}`;
  const rows = await db
    .insert(tokens)
    .values({ ...token, secretHash: hashSecret(secret) })
    .returning({ id: tokens.id });
  return { id: onlyRow(rows, "new token").id, secret };
}

/** Unless it has expired. Notes the use at most once a minute, so most requests write nothing. */
export async function findToken(db: Database, secret: string): Promise<Token | undefined> {
  const [found] = await db
    .select({
      token: shownColumns,
      noted: sql<boolean | null>`${tokens.lastUsedAt} > now() - interval '1 minute'`,
    })
    .from(tokens)
    .leftJoin(users, eq(users.id, tokens.userId))
    .where(and(eq(tokens.secretHash, hashSecret(secret)), unexpired(tokens.expiresAt)));
  if (found && !found.noted) {
    await db.update(tokens).set({ lastUsedAt: sql`now()` }).where(eq(tokens.id, found.token.id));
  }
  return found?.token;
}

export type TokenOwner = { userId: string } | "anyone";

function ownedBy(owner: TokenOwner): SQL | undefined {
  return owner === "anyone" ? undefined : eq(tokens.userId, owner.userId);
}

export async function listTokens(db: Database, owner: TokenOwner): Promise<Token[]> {
  return db
    .select(shownColumns)
    .from(tokens)
    .leftJoin(users, eq(users.id, tokens.userId))
    .where(ownedBy(owner))
    .orderBy(desc(tokens.createdAt));
}

/** The tokens and links that it made go with it. False when this owner has no such token. */
export async function deleteToken(db: Database, id: string, owner: TokenOwner): Promise<boolean> {
  const rows = await db
    .delete(tokens)
    .where(and(eq(tokens.id, id), ownedBy(owner)))
    .returning({ id: tokens.id });
  return rows.length > 0;
}
