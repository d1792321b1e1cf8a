import { sql } from "drizzle-orm";
import { invitations, users } from "../schema/index.ts";
import type { Database } from "../store.ts";
import { hashSecret, randomSecret } from "./tokens.ts";

/** The secret of a link that creates the first admin, or nothing once an account exists. */
export function createFirstInvitation(db: Database): Promise<string | undefined> {
  return db.transaction(async (transaction) => {
    // Waits for a sign-up that is using the earlier link, so that its account is seen below.
    await transaction.execute(sql`lock table ${invitations} in exclusive mode`);
    const accounts = await transaction.select({ id: users.id }).from(users).limit(1);
    if (accounts.length > 0) return undefined;

    const secret = randomSecret();
    await transaction.delete(invitations);
    await transaction.insert(invitations).values({ secretHash: hashSecret(secret), role: "admin" });
    return secret;
  });
}
