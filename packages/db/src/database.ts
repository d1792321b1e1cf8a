import { DrizzleQueryError } from "drizzle-orm";
import { drizzle, type NodePgQueryResultHKT } from "drizzle-orm/node-postgres";
import type { PgDatabase } from "drizzle-orm/pg-core";
import pg from "pg";

/** A connection pool, or a transaction on one. */
export type Database = PgDatabase<NodePgQueryResultHKT>;

const settings = { casing: "snake_case" } as const;

/** A pool that outlives its server: what is under way fails, and later queries connect again. */
export function openPool(databaseUrl: string): { db: Database; pool: pg.Pool } {
  const pool = new pg.Pool({
    connectionString: databaseUrl,
    max: 6,
    connectionTimeoutMillis: 30_000,
  });
  // The next query reports a broken connection. Unheard, these events would end the process.
  pool.on("error", () => undefined);
  pool.on("connect", (client) => client.on("error", () => undefined));

  const db: Database = drizzle(pool, settings);
  // Drizzle keeps a connection whose `begin` has failed, so outages would use up the pool.
  db.transaction = async (work, config) => {
    const client = await pool.connect().catch((cause: Error) => {
      throw new DrizzleQueryError("begin", [], cause);
    });
    try {
      return await drizzle(client, settings).transaction(work, config);
    } finally {
      client.release();
    }
  };
  return { db, pool };
}
