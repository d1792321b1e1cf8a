import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "@tandem/core/common";
import { findLab, isConnectionError, openStore, type Store } from "@tandem/db";
import { readIfPresent } from "@tandem/db/files";
import {
  type Connection,
  holdBlobs,
  isRefusal,
  migrationsIn,
  withConnection,
} from "@tandem/db/maintenance";
import { readStoreSettings } from "@tandem/db/settings";
import { checkBlobs } from "@tandem/db/workers";
import { homeFolder } from "../../../../bin/folders.js";
import { holdCluster } from "../cluster/cluster.ts";
import { readEnvironment } from "../system/environment.ts";
import { secretPath } from "../system/files.ts";
import { Failure, say } from "../system/terminal.ts";
import { refuseHalfRestored } from "./home.ts";
import { findRunningLab } from "./record.ts";

export interface StoredLab {
  home: string;
  databaseUrl: string;
  session: Connection;
  store: Store;
}

/** The lab's database, unless that is the home's private cluster. */
export async function outsideDatabase(home: string): Promise<string | undefined> {
  const running = await findRunningLab(home);
  if (!running) return readEnvironment().DATABASE_URL;
  const password = (await readIfPresent(secretPath(home, "database-password")))?.trim();
  return password && running.databaseUrl.includes(password) ? undefined : running.databaseUrl;
}

/** The database at `outsideUrl` or else the home's own, as it is: nothing is migrated. */
export async function withData<T>(
  home: string,
  outsideUrl: string | undefined,
  signal: AbortSignal,
  work: (lab: StoredLab) => Promise<T>,
): Promise<T> {
  const settings = readStoreSettings();
  // Held even if the lab runs, so that the cluster outlasts a lab that is stopped meanwhile.
  const { databaseUrl, release } = outsideUrl
    ? { databaseUrl: outsideUrl, release: undefined }
    : await holdCluster({ home, signal });
  const store = openStore({ databaseUrl, home, ...settings });
  let isConnected = false;
  try {
    return await withConnection(databaseUrl, (session) => {
      isConnected = true;
      return work({ home, databaseUrl, session, store });
    });
  } catch (error) {
    if (isConnected && isRefusal(error))
      throw new Failure(`The database refused: ${error.message}.`);
    if (isConnected && !isConnectionError(error)) throw error;
    const advice = outsideUrl ? " Check DATABASE_URL, and that its server runs." : "";
    throw new Failure(`Could not use the database: ${causeOf(error)}.${advice}`);
  } finally {
    await store.close().finally(release);
  }
}

/** Drizzle wraps the driver's error. */
export function causeOf(error: unknown): string {
  return error instanceof Error && "query" in error ? causeOf(error.cause) : messageOf(error);
}

/** The key may come from a variable, which this shell may lack. Throws `InputError`. */
export async function requireOwnKey({ db, vault }: Store): Promise<void> {
  const fingerprint = (await findLab(db))?.keyFingerprint;
  if (!fingerprint || (vault.hasKey() && vault.fingerprint() === fingerprint)) return;
  throw InputError.at(
    "TANDEM_ENCRYPTION_KEY",
    "the lab last ran with another key, without which its stored secrets do not open. Set this variable as the lab has it.",
  );
}

/** The lab in `TANDEM_HOME`, running or not, with its blobs held. It never creates one. */
export async function withStoredLab<T>(
  purpose: "read" | "delete",
  signal: AbortSignal,
  work: (lab: StoredLab) => Promise<T>,
): Promise<T> {
  const home = homeFolder();
  refuseHalfRestored(home);
  const outsideUrl = await outsideDatabase(home);
  if (!outsideUrl && !existsSync(join(home, "postgres"))) {
    const advice = "If the lab has a database of its own, set DATABASE_URL.";
    throw InputError.at("TANDEM_HOME", `${home} holds no lab. ${advice}`);
  }
  return withData(home, outsideUrl, signal, async (lab) => {
    if ((await migrationsIn(lab.session)).length === 0) {
      throw InputError.at(
        outsideUrl ? "DATABASE_URL" : "TANDEM_HOME",
        "its database holds no lab.",
      );
    }
    await checkBlobs(lab.store);
    let waits = 0;
    await holdBlobs(lab.session, purpose, () => {
      if (waits++ === 0) say("Waiting for a backup or a pruning of this lab to end…");
      return sleep(500, undefined, { signal });
    });
    return work(lab);
  });
}
