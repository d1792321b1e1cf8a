import pg from "pg";
import { onlyRow } from "../queries/only-row.ts";

export type Connection = pg.Client;

/** PostgreSQL's advisory locks. Programs of different releases share them, so they never change. */
export const locks = {
  /** Taken to migrate, and shared while tables are read whole. */
  schema: 0x7a4de3,
  /** Taken to delete blobs, and shared while a backup reads them. */
  blobs: 0x7a4de4,
} as const;

/** Whatever the server's defaults: no limit on time, and values written alike and in full. */
const SETTINGS = `
  set statement_timeout = 0; set lock_timeout = 0;
  set idle_in_transaction_session_timeout = 0; set idle_session_timeout = 0;
  set datestyle = iso; set intervalstyle = postgres; set extra_float_digits = 3;
  set default_transaction_isolation = 'read committed'`;

/** A connection of its own. Its end releases its locks, and rolls back what was not committed. */
export async function withConnection<T>(
  databaseUrl: string,
  work: (session: Connection) => Promise<T>,
): Promise<T> {
  const session = new pg.Client({
    connectionString: databaseUrl,
    connectionTimeoutMillis: 30_000,
    keepAlive: true,
  });
  // A broken connection also fails the next query, whose caller reports it.
  session.on("error", () => undefined);
  await session.connect();
  try {
    await session.query(SETTINGS);
    return await work(session);
  } finally {
    await session.end();
  }
}

/** Every query of `work` sees the database as of one moment, and no migration starts meanwhile. */
export async function inSnapshot<T>(session: Connection, work: () => Promise<T>): Promise<T> {
  await session.query("select pg_advisory_lock_shared($1)", [locks.schema]);
  await session.query("begin isolation level repeatable read, read only");
  const result = await work();
  await session.query("commit");
  await session.query("select pg_advisory_unlock_shared($1)", [locks.schema]);
  return result;
}

/** Holds the blobs still until the session ends: for backups together, or for one pruning. */
export async function holdBlobs(
  session: Connection,
  purpose: "read" | "delete",
  wait: () => Promise<void>,
): Promise<void> {
  const attempt = purpose === "read" ? "pg_try_advisory_lock_shared" : "pg_try_advisory_lock";
  const query = `select where ${attempt}($1)`;
  while ((await session.query(query, [locks.blobs])).rowCount === 0) await wait();
}

/** The server's major version. */
export async function serverVersion(session: Connection): Promise<number> {
  const query = "select current_setting('server_version_num')::int / 10000 as major";
  return onlyRow((await session.query<{ major: number }>(query)).rows, "version").major;
}

/** The server turned a statement down, for want of a right or of space, say. */
export const isRefusal = (error: unknown): error is Error => error instanceof pg.DatabaseError;
