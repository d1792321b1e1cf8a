import { eq, sql } from "drizzle-orm";
import { users } from "../../schema/accounts.ts";
import type { Author } from "../../schema/columns.ts";
import type { Database } from "../../store.ts";

/** A token made on the command line has no member, and only the lab's keeper chooses its label. */
export const labAuthor = (name: string): Author => ({ owner: `lab:${name}`, name });

/** Whether it is a row of 0.1.0 that has this author's label, and could be anyone's who had it. */
export const mayBeOwnedBy = ({ name }: Author, owner: string): boolean =>
  owner === `unknown:${name}`;

/** For a message. It names the member, where a token's label would not tell who it was. */
export async function describeAuthor(db: Database, { owner, name }: Author): Promise<string> {
  const [member] = await db
    .select({ name: users.name })
    .from(users)
    .where(eq(sql`${users.id}::text`, owner));
  return member && member.name !== name ? `${member.name} (as "${name}")` : name;
}
