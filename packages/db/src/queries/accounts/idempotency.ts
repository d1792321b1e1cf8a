import { and, eq, isNull, lt, or, type SQL, sql } from "drizzle-orm";
import { idempotencyKeys } from "../../schema/accounts.ts";
import type { Database } from "../../store.ts";

export interface IdempotencyKey {
  caller: string;
  key: string;
}

export type KeyClaim =
  | { state: "claimed" }
  | { state: "answered"; response: unknown }
  | { state: "in-progress" }
  | { state: "other-request" };

export const KEY_LIFETIME_SECONDS = 24 * 60 * 60;
/** A claim that has no answer by now belongs to a server that died. */
const ABANDONED_SECONDS = 120;

const olderThan = (seconds: number): SQL =>
  lt(idempotencyKeys.createdAt, sql`now() - ${seconds} * interval '1 second'`);

const matching = ({ caller, key }: IdempotencyKey): SQL | undefined =>
  and(eq(idempotencyKeys.caller, caller), eq(idempotencyKeys.key, key));

/** Of all the requests that carry one key, only the first gets `claimed`. */
export async function claimKey(
  db: Database,
  key: IdempotencyKey,
  requestHash: string,
): Promise<KeyClaim> {
  const abandoned = and(isNull(idempotencyKeys.response), olderThan(ABANDONED_SECONDS));
  await db
    .delete(idempotencyKeys)
    .where(
      and(eq(idempotencyKeys.caller, key.caller), or(olderThan(KEY_LIFETIME_SECONDS), abandoned)),
    );
  const claimed = await db
    .insert(idempotencyKeys)
    .values({ ...key, requestHash })
    .onConflictDoNothing()
    .returning();
  if (claimed.length > 0) return { state: "claimed" };

  const [first] = await db.select().from(idempotencyKeys).where(matching(key));
  if (first && first.requestHash !== requestHash) return { state: "other-request" };
  if (!first || first.response === null) return { state: "in-progress" };
  return { state: "answered", response: first.response };
}

export async function answerKey(
  db: Database,
  key: IdempotencyKey,
  response: object,
): Promise<void> {
  await db.update(idempotencyKeys).set({ response }).where(matching(key));
}

/** Frees the key of a request that was refused, so that it can be sent again. */
export async function releaseKey(db: Database, key: IdempotencyKey): Promise<void> {
  await db.delete(idempotencyKeys).where(matching(key));
}
