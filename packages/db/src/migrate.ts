import { runMigrations } from "bullmq";
import { applyMigrations, knownMigrations, migrationsIn, pendingAfter } from "./keeping/ledger.ts";
import { locks, withSession } from "./keeping/session.ts";

export { SchemaError } from "./keeping/ledger.ts";

/**
 * Brings our tables and the queue's up to date, wholly or not at all. Two programs that start at
 * once take turns. Throws `SchemaError` for a database that this program must not touch.
 */
export function migrateDatabase(databaseUrl: string, known = knownMigrations()): Promise<void> {
  return withSession(databaseUrl, async (session) => {
    const pending = async () => pendingAfter(await migrationsIn(session), known, "database");
    // A backup shares the lock, and must not hold up a start that has nothing to migrate.
    if ((await pending()).length > 0) {
      await session.query("begin");
      await session.query("select pg_advisory_xact_lock($1)", [locks.schema]);
      await applyMigrations(session, await pending());
      await session.query("commit");
    }
    await runMigrations(session);
  });
}
