import { join } from "node:path";
import { type BlobStore, FolderBlobStore } from "./blobs.ts";
import { type Database, openPool } from "./database.ts";
import { Notices } from "./notices.ts";
import { Queues } from "./queues.ts";
import { Uploads } from "./uploads.ts";
import { Vault } from "./vault.ts";

export type { Database };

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
  const { db, pool } = openPool(databaseUrl);
  const queues = new Queues(databaseUrl);
  const notices = new Notices(databaseUrl);
  return {
    db,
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
