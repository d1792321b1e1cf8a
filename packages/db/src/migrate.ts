import { runMigrations } from "bullmq";
import { type Connection, locks, withConnection } from "./maintenance/connection.ts";
import {
  applyMigrations,
  knownMigrations,
  migrationsIn,
  pendingAfter,
  SchemaError,
} from "./maintenance/migrations.ts";

/** They run an older release, which would go on writing to tables that have changed. */
async function refuseLiveWorkers(session: Connection): Promise<void> {
  const { rows } = await session.query<{ host: string }>(
    "select distinct host from workers where seen_at > now() - interval '15 seconds'",
  );
  if (rows.length === 0) return;
  const hosts = rows.map(({ host }) => host).join(", ");
  throw new SchemaError(
    `The database must be migrated, and an older Tandem is still using it on ${hosts}. Stop that lab and its workers, and try again. A killed one counts for 15 s more.`,
  );
}

/**
 * Brings our tables and the queue's up to date, wholly or not at all. Two programs that start at
 * once take turns. Throws `SchemaError` for a database that this program must not touch.
 */
export function migrateDatabase(databaseUrl: string, known = knownMigrations()): Promise<void> {
  return withConnection(databaseUrl, async (session) => {
    const pending = async () => pendingAfter(await migrationsIn(session), known, "database");
    // A backup shares the lock, and must not hold up a start that has nothing to migrate.
    if ((await pending()).length > 0) {
      await session.query("begin");
      await session.query("select pg_advisory_xact_lock($1)", [locks.schema]);
      const due = await pending();
      if (due.length > 0 && due.length < known.length) await refuseLiveWorkers(session);
      await applyMigrations(session, due);
      await session.query("commit");
    }
    await runMigrations(session);
  });
}
