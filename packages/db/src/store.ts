import { join } from "node:path";
import { BlobStore } from "./blobs.ts";
import { type Database, openPool } from "./database.ts";
import { Notices } from "./notices.ts";
import { FolderObjects } from "./objects/folder.ts";
import type { ObjectStore } from "./objects/object-store.ts";
import { S3Objects } from "./objects/s3.ts";
import { ensureLab } from "./queries/lab.ts";
import { Queues } from "./queues.ts";
import type { StoreSettings } from "./settings.ts";
import { Uploads } from "./uploads.ts";
import { Vault } from "./vault.ts";

export type { Database };

/** Everything that a lab keeps. */
export interface Store {
  db: Database;
  blobs: BlobStore;
  /** The folder or bucket of the blobs, for the few things that are kept by name. */
  objects: ObjectStore;
  /** Files that clients are sending. They and the workspaces are in the lab's own home. */
  uploads: Uploads;
  /** The files of unfinished imports. */
  workspaces: Uploads;
  queues: Queues;
  notices: Notices;
  vault: Vault;
  close(): Promise<void>;
}

export interface StoreOptions extends StoreSettings {
  databaseUrl: string;
  home: string;
}

/** Connects on first use. */
export function openStore(options: StoreOptions): Store {
  const { databaseUrl, home, redisUrl, s3, encryptionKey } = options;
  const { db, pool } = openPool(databaseUrl);
  const objects = s3 ? new S3Objects(s3) : new FolderObjects(join(home, "blobs"));
  const queues = new Queues({
    databaseUrl,
    redisUrl,
    labId: () => ensureLab(db).then(({ id }) => id),
  });
  const notices = new Notices(databaseUrl);
  return {
    db,
    blobs: new BlobStore(objects),
    objects,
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
