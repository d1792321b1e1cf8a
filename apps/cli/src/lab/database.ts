import { messageOf } from "@tandem/core/common";
import { openStore, type Store } from "@tandem/db";
import { SchemaError } from "@tandem/db/maintenance";
import { migrateDatabase } from "@tandem/db/migrate";
import { readStoreSettings } from "@tandem/db/settings";
import { holdCluster } from "../cluster/cluster.ts";
import { Failure, say } from "../system/terminal.ts";

const WATCH_MS = 2_000;

interface LabDatabase {
  databaseUrl: string;
  store: Store;
  close(): Promise<void>;
}

/** The lab's database, migrated: the one at `givenUrl`, or else the home's private cluster. */
export async function openDatabase(
  home: string,
  givenUrl: string | undefined,
  signal: AbortSignal,
): Promise<LabDatabase> {
  const settings = readStoreSettings();
  const { databaseUrl, release } = givenUrl
    ? { databaseUrl: givenUrl, release: undefined }
    : await keepCluster(home, signal);
  try {
    await migrateDatabase(databaseUrl);
  } catch (error) {
    await release?.();
    if (error instanceof SchemaError) throw error;
    const advice = givenUrl ? "Check DATABASE_URL, or unset it to use a private database." : "";
    throw new Failure(`Could not prepare the database: ${messageOf(error)}. ${advice}`.trim());
  }
  const store = openStore({ databaseUrl, home, ...settings });
  return {
    databaseUrl,
    store,
    close: () => store.close().finally(release),
  };
}

/** Holds the private cluster, and starts it again if it dies. */
async function keepCluster(
  home: string,
  signal: AbortSignal,
): Promise<{ databaseUrl: string; release(): Promise<void> }> {
  const cluster = await holdCluster({ home, signal });
  let checking: Promise<void> | undefined;
  async function check(): Promise<void> {
    try {
      if (await cluster.revive()) say("PostgreSQL ended, and has been started again.");
    } catch (error) {
      say(messageOf(error));
    }
    checking = undefined;
  }
  const watch = setInterval(() => {
    checking ??= check();
  }, WATCH_MS);
  return {
    databaseUrl: cluster.databaseUrl,
    async release(): Promise<void> {
      clearInterval(watch);
      await checking;
      await cluster.release();
    },
  };
}
