import { join } from "node:path";
import { drizzle, type NodePgQueryResultHKT } from "drizzle-orm/node-postgres";
import type { PgDatabase } from "drizzle-orm/pg-core";
import pg from "pg";
import { type BlobStore, FolderBlobStore } from "./blobs.ts";
import { Notices } from "./notices.ts";
import { Queues } from "./queues.ts";
import { Uploads } from "./uploads.ts";
import { Vault } from "./vault.ts";

/** A connection pool, or a transaction on one. */
export type Database = PgDatabase<NodePgQueryResultHKT>;

/** Everything that a lab keeps. */
export interface Store {
  db: Database;
  blobs: BlobStore;
  /** Files that clients are sending. */
  uploads: Uploads;
  /** The files of unfinished imports. */
  workspaces: Uploads;
  queues: Queues;
  notices: Notices;
  vault: Vault;
  close(): Promise<void>;
}

export interface StoreOptions {
  databaseUrl: string;
  home: string;
  /** For a machine that does not share the home in which the lab keeps its key. */
  encryptionKey?: string;
}

/** Connects on first use. */
export function openStore({ databaseUrl, home, encryptionKey }: StoreOptions): Store {
  const pool = new pg.Pool({
    connectionString: databaseUrl,
    max: 6,
    connectionTimeoutMillis: 30_000,
  });
  // The pool drops an idle connection that breaks; a lasting outage fails the next query.
  pool.on("error", () => undefined);
  const queues = new Queues(databaseUrl);
  const notices = new Notices(databaseUrl);
  return {
    db: drizzle(pool, { casing: "snake_case" }),
    blobs: new FolderBlobStore(join(home, "blobs")),
    uploads: new Uploads(join(home, "uploads", "open")),
    workspaces: new Uploads(join(home, "uploads", "importing")),
    queues,
    notices,
    vault: new Vault(join(home, "secrets", "encryption-key"), encryptionKey),
    async close(): Promise<void> {
      await queues.close();
      await notices.close();
      await pool.end();
    },
  };
}
