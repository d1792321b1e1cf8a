import { and, eq, sql } from "drizzle-orm";
import { identities, passwordResets, users } from "../../schema/accounts.ts";
import type { Database } from "../../store.ts";
import { onlyRow } from "../only-row.ts";
import { hashSecret, inDays, randomSecret, unexpired } from "./tokens.ts";

export type User = typeof users.$inferSelect;

const RESET_DAYS = 1;

export async function findUser(db: Database, id: string): Promise<User | undefined> {
  const [user] = await db.select().from(users).where(eq(users.id, id));
  return user;
}

export async function findUserByEmail(db: Database, email: string): Promise<User | undefined> {
  const [user] = await db.select().from(users).where(eq(users.email, email.toLowerCase()));
  return user;
}

export async function hasAccounts(db: Database): Promise<boolean> {
  return (await db.$count(users)) > 0;
}

const nextEpoch = sql`${users.sessionEpoch} + 1`;

export async function endSessions(db: Database, id: string): Promise<void> {
  await db.update(users).set({ sessionEpoch: nextEpoch }).where(eq(users.id, id));
}

/** Also ends the member's sessions, and withdraws a link that would reset the password. */
export function setPassword(db: Database, id: string, passwordHash: string): Promise<User> {
  return db.transaction(async (transaction) => {
    await transaction.delete(passwordResets).where(eq(passwordResets.userId, id));
    const rows = await transaction
      .update(users)
      .set({ passwordHash, sessionEpoch: nextEpoch })
      .where(eq(users.id, id))
      .returning();
    return onlyRow(rows, `member ${id}`);
  });
}

/** The secret of a link that sets this member's password. It replaces any earlier one. */
export async function createPasswordReset(
  db: Database,
  userId: string,
  createdBy: string | null,
  madeWith: string | null = null,
): Promise<{ secret: string; expiresAt: Date }> {
  const secret = randomSecret();
  const link = {
    secretHash: hashSecret(secret),
    createdBy,
    madeWith,
    expiresAt: inDays(RESET_DAYS),
  };
  await db
    .insert(passwordResets)
    .values({ userId, ...link })
    .onConflictDoUpdate({ target: passwordResets.userId, set: link });
  return { secret, expiresAt: link.expiresAt };
}

const usableReset = (secret: string) =>
  and(eq(passwordResets.secretHash, hashSecret(secret)), unexpired(passwordResets.expiresAt));

export async function findUserByReset(db: Database, secret: string): Promise<User | undefined> {
  const [reset] = await db.select().from(passwordResets).where(usableReset(secret));
  return reset && findUser(db, reset.userId);
}

/** Sets the password and uses the link up. Undefined if the link no longer works. */
export function resetPassword(
  db: Database,
  secret: string,
  passwordHash: string,
): Promise<User | undefined> {
  return db.transaction(async (transaction) => {
    const [reset] = await transaction.delete(passwordResets).where(usableReset(secret)).returning();
    return reset && setPassword(transaction, reset.userId, passwordHash);
  });
}

/** An account at GitHub or at an OIDC provider. */
export type Identity = Omit<typeof identities.$inferSelect, "userId">;

export async function findUserByIdentity(
  db: Database,
  { issuer, subject }: Identity,
): Promise<User | undefined> {
  const [identity] = await db
    .select()
    .from(identities)
    .where(and(eq(identities.issuer, issuer), eq(identities.subject, subject)));
  return identity && findUser(db, identity.userId);
}

export async function connectIdentity(
  db: Database,
  userId: string,
  { issuer, subject }: Identity,
): Promise<void> {
  await db.insert(identities).values({ issuer, subject, userId });
}

export async function disconnectIssuer(
  db: Database,
  userId: string,
  issuer: string,
): Promise<void> {
  await db
    .delete(identities)
    .where(and(eq(identities.userId, userId), eq(identities.issuer, issuer)));
}

export async function listIssuers(db: Database, userId: string): Promise<string[]> {
  const rows = await db.select().from(identities).where(eq(identities.userId, userId));
  return rows.map(({ issuer }) => issuer);
}
