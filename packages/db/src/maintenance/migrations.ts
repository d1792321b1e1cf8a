import { fileURLToPath } from "node:url";
import { assertSchemaCompatibility } from "bullmq";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { sha256 } from "../hash.ts";
import type { Connection } from "./connection.ts";

interface Migration {
  /** Of its text, so that a migration which was edited after its release is noticed. */
  hash: string;
  statements: string[];
}

/** A database or a backup has a schema that this program must not touch. */
export class SchemaError extends Error {
  override readonly name = "SchemaError";
}

/** Outside the schema of the lab's own tables, which are copied and searched whole. */
const LEDGER = "tandem_ledger.migrations";

/** This program's migrations, oldest first. */
export function knownMigrations(): Migration[] {
  const migrationsFolder = fileURLToPath(new URL("../../migrations", import.meta.url));
  return readMigrationFiles({ migrationsFolder }).map(({ sql }) => ({
    // Git may check the files out with other line ends.
    hash: sha256(sql.join("").replaceAll("\r\n", "\n")),
    statements: sql,
  }));
}

/** The hashes of the migrations that a database has had. Empty if it holds no lab. */
export async function migrationsIn(session: Connection): Promise<string[]> {
  // Not `to_regclass`, whose cache may not yet know of a table that was made during our wait.
  const { rows: found } = await session.query<{ name: string }>(
    "select schemaname || '.' || tablename as name from pg_tables",
  );
  const has = (table: string): boolean => found.some(({ name }) => name === table);
  if (!has(LEDGER)) {
    if (!has("public.experiment_stages")) return [];
    throw new SchemaError(
      "The database was made by another build of Tandem, from before its first release. Use the build that made it, or a new TANDEM_HOME and database.",
    );
  }
  const query = `select hash from ${LEDGER} order by position`;
  return (await session.query<{ hash: string }>(query)).rows.map(({ hash }) => hash);
}

/** The migrations that are still to come. Throws `SchemaError` unless `applied` is our own past. */
export function pendingAfter(
  applied: readonly string[],
  known: readonly Migration[],
  subject: "database" | "backup",
): Migration[] {
  const differing = known.findIndex(({ hash }, index) => (applied[index] ?? hash) !== hash);
  if (differing >= 0) {
    throw new SchemaError(
      `The ${subject} was made by another build of Tandem: its migration ${differing + 1} is not this program's. Use the build that made it.`,
    );
  }
  if (applied.length > known.length) {
    throw new SchemaError(
      `The ${subject} is newer than this program: its schema is version ${applied.length}, and this Tandem knows ${known.length}. Upgrade Tandem, or restore a backup from before the upgrade.`,
    );
  }
  return known.slice(applied.length);
}

/** In the caller's transaction. Drizzle's migrator has its own, and cannot stop at a version. */
export async function applyMigrations(
  session: Connection,
  migrations: readonly Migration[],
): Promise<void> {
  await session.query(`
    create schema if not exists tandem_ledger;
    create table if not exists ${LEDGER} (
      position integer primary key,
      hash text not null,
      applied_at timestamptz not null default now()
    )`);
  for (const { hash, statements } of migrations) {
    for (const statement of statements) await session.query(statement);
    await session.query(`insert into ${LEDGER} select count(*) + 1, $1 from ${LEDGER}`, [hash]);
  }
}

/** Throws unless the queue's own tables, which have their own migrations, can be used. */
export async function requireQueueTables(session: Connection): Promise<void> {
  await assertSchemaCompatibility(session);
}
