import { sql } from "drizzle-orm";
import type { Database } from "../../store.ts";

/** Leaves room for a number within a name's 100 characters. */
const STEM_LENGTH = 93;

// Each lock is taken within a transaction, and held until its end.

const ALL_NAMES = sql`hashtext('all names')`;

/** For a rename or a deletion. */
export async function lockAllNames(db: Database): Promise<void> {
  await db.execute(sql`select pg_advisory_xact_lock(${ALL_NAMES})`);
}

/** Keeps renames and deletions waiting. */
export async function holdNames(db: Database): Promise<void> {
  await db.execute(sql`select pg_advisory_xact_lock_shared(${ALL_NAMES})`);
}

/** Whoever looks at who has a name, and then takes it, holds this. */
export async function lockNames(db: Database, kind: string): Promise<void> {
  await holdNames(db);
  await db.execute(sql`select pg_advisory_xact_lock(hashtext(${kind}))`);
}

/** What every name that `freeName` may choose starts with. */
export const stemOf = (name: string): string =>
  name.slice(0, STEM_LENGTH).replace(/[\ud800-\udbff]$/, "");

/** The first of NAME, NAME-2, NAME-3 and so on that is not taken. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${stemOf(name)}-${number}`;
  return free;
}
