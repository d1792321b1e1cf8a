import { InputError } from "@tandem/core/common";
import { and, desc, eq, getTableColumns, isNull, sql } from "drizzle-orm";
import { invitations, type MemberRole, users } from "../../schema/accounts.ts";
import type { Database } from "../../store.ts";
import { onlyRow } from "../only-row.ts";
import { connectIdentity, type Identity, type User } from "./accounts.ts";
import { hashSecret, randomSecret, unexpired } from "./tokens.ts";

export type Invitation = Omit<typeof invitations.$inferSelect, "secretHash">;

const { secretHash: _, ...shownColumns } = getTableColumns(invitations);

/** The secret cannot be read again: only its hash is stored. */
export async function createInvitation(
  db: Database,
  invitation: Pick<
    typeof invitations.$inferInsert,
    "role" | "note" | "createdBy" | "madeWith" | "expiresAt"
  >,
): Promise<Invitation & { secret: string }> {
  const secret = randomSecret();
  const rows = await db
    .insert(invitations)
    .values({ ...invitation, secretHash: hashSecret(secret) })
    .returning(shownColumns);
  return { ...onlyRow(rows, "new invitation"), secret };
}

/** The secret of a link that creates the first admin, or nothing once there is one. */
export function createFirstInvitation(db: Database): Promise<string | undefined> {
  return db.transaction(async (transaction) => {
    // Waits for a sign-up that is using the earlier link, so that its account is seen below.
    await transaction.execute(sql`lock table ${invitations} in exclusive mode`);
    await transaction.delete(invitations).where(isNull(invitations.expiresAt));
    if ((await transaction.$count(users, eq(users.role, "admin"))) > 0) return undefined;
    return (await createInvitation(transaction, { role: "admin", note: "The first admin" })).secret;
  });
}

/** Those that still work, newest first. */
export async function listInvitations(db: Database): Promise<Invitation[]> {
  return db
    .select(shownColumns)
    .from(invitations)
    .where(unexpired(invitations.expiresAt))
    .orderBy(desc(invitations.createdAt));
}

/** False when there is no such invitation. */
export async function deleteInvitation(db: Database, id: string): Promise<boolean> {
  return (await db.delete(invitations).where(eq(invitations.id, id)).returning()).length > 0;
}

const usable = (secret: string) =>
  and(eq(invitations.secretHash, hashSecret(secret)), unexpired(invitations.expiresAt));

/** The role that an invitation grants, if it still works. */
export async function findInvitedRole(
  db: Database,
  secret: string,
): Promise<MemberRole | undefined> {
  const [invitation] = await db.select().from(invitations).where(usable(secret));
  return invitation?.role;
}

/**
 * Creates the account and uses the invitation up, or does neither. Undefined if the link no longer
 * works. Throws `InputError` if the address has an account.
 */
export function acceptInvitation(
  db: Database,
  secret: string,
  account: Pick<User, "name" | "email"> & ({ passwordHash: string } | { identity: Identity }),
): Promise<User | undefined> {
  return db.transaction(async (transaction) => {
    const [invitation] = await transaction.delete(invitations).where(usable(secret)).returning();
    if (!invitation) return undefined;
    const [user] = await transaction
      .insert(users)
      .values({ ...account, email: account.email.toLowerCase(), role: invitation.role })
      .onConflictDoNothing()
      .returning();
    if (!user) throw InputError.at("email", "This address already has an account.");
    if ("identity" in account) await connectIdentity(transaction, user.id, account.identity);
    return user;
  });
}
