import { eq } from "drizzle-orm";
import { invitations, type MemberRole, passwordResets, users } from "../../schema/accounts.ts";
import type { Database } from "../../store.ts";
import type { User } from "./accounts.ts";

/** Undefined when there is no such member. */
export type MemberChange = User | "last admin" | undefined;

export async function listMembers(db: Database): Promise<User[]> {
  return db.select().from(users).orderBy(users.createdAt, users.id);
}

export function changeRole(db: Database, id: string, role: MemberRole): Promise<MemberChange> {
  return db.transaction(async (transaction) => {
    if (role !== "admin") {
      if (await isLastAdmin(transaction, id)) return "last admin";
      // They could use a link of their own making to become an admin again.
      await transaction.delete(invitations).where(eq(invitations.createdBy, id));
      await transaction.delete(passwordResets).where(eq(passwordResets.createdBy, id));
    }
    const [user] = await transaction
      .update(users)
      .set({ role })
      .where(eq(users.id, id))
      .returning();
    return user;
  });
}

/** Their tokens and the links that they made go with them. Their work stays. */
export function removeMember(db: Database, id: string): Promise<MemberChange> {
  return db.transaction(async (transaction) => {
    if (await isLastAdmin(transaction, id)) return "last admin";
    const [user] = await transaction.delete(users).where(eq(users.id, id)).returning();
    return user;
  });
}

/** Locks the admins, so that two who remove each other at once cannot both succeed. */
async function isLastAdmin(transaction: Database, id: string): Promise<boolean> {
  const admins = await transaction
    .select({ id: users.id })
    .from(users)
    .where(eq(users.role, "admin"))
    .orderBy(users.id)
    .for("no key update");
  // PostgreSQL takes a UUID in either case.
  return admins.length === 1 && admins[0]?.id === id.toLowerCase();
}
