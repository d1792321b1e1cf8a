import { InputError } from "@tandem/core/common";
import { eq } from "drizzle-orm";
import { invitations, type MemberRole, users } from "../schema/index.ts";
import type { Database } from "../store.ts";
import { hashSecret } from "./tokens.ts";

export type User = typeof users.$inferSelect;

export async function findUser(db: Database, id: string): Promise<User | undefined> {
  const [user] = await db.select().from(users).where(eq(users.id, id));
  return user;
}

export async function findUserByEmail(db: Database, email: string): Promise<User | undefined> {
  const [user] = await db.select().from(users).where(eq(users.email, email.toLowerCase()));
  return user;
}

export async function hasAccounts(db: Database): Promise<boolean> {
  return (await db.select({ id: users.id }).from(users).limit(1)).length > 0;
}

/** The role that an unused invitation grants. */
export async function findInvitedRole(
  db: Database,
  secret: string,
): Promise<MemberRole | undefined> {
  const [invitation] = await db
    .select()
    .from(invitations)
    .where(eq(invitations.secretHash, hashSecret(secret)));
  return invitation?.role;
}

/** Creates the account and uses the invitation up, or does neither. Throws `InputError`. */
export function acceptInvitation(
  db: Database,
  secret: string,
  account: Pick<User, "name" | "email" | "passwordHash">,
): Promise<User> {
  return db.transaction(async (transaction) => {
    const [invitation] = await transaction
      .delete(invitations)
      .where(eq(invitations.secretHash, hashSecret(secret)))
      .returning();
    if (!invitation) throw InputError.at("invitation", "This link has been used or replaced.");
    const [user] = await transaction
      .insert(users)
      .values({ ...account, email: account.email.toLowerCase(), role: invitation.role })
      .onConflictDoNothing()
      .returning();
    if (!user) throw InputError.at("email", "This address already has an account.");
    return user;
  });
}
