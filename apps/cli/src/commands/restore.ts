import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { InputError, messageOf } from "@tandem/core/common";
import { BLOB_HASH, type BlobStore, recordSetup, type Store } from "@tandem/db";
import { knownMigrations, migrationsIn, pendingAfter, SchemaError } from "@tandem/db/maintenance";
import { migrateDatabase } from "@tandem/db/migrate";
import { claimBlobs } from "@tandem/db/workers";
import { homeFolder } from "../../../../bin/folders.js";
import { type BackupReader, readBackup } from "../backup/format.ts";
import { refuseOtherKey } from "../backup/home-files.ts";
import { loadBackup } from "../backup/load.ts";
import { inNewHome, requireEmptyHome } from "../backup/new-home.ts";
import { openProgressDisplay } from "../client/progress.ts";
import { restoreMark } from "../lab/home.ts";
import { causeOf, type StoredLab, withData } from "../lab/stored.ts";
import { readEnvironment } from "../system/environment.ts";
import { watchInterruption } from "../system/interruption.ts";
import { counted } from "../system/sizes.ts";
import { print, say } from "../system/terminal.ts";

interface RestoreOptions {
  dryRun?: boolean;
  json?: boolean;
}

/** Reads all of it, so that a bad one is refused before anything is made. */
function check(file: string, reading: BackupReader) {
  return readBackup(file, reading, async ({ tandem, createdAt, migrations }, parts) => {
    pendingAfter(migrations, knownMigrations(), "backup");
    let blobs = 0;
    for await (const part of parts) {
      if (part.kind === "blob") blobs++;
      if (part.kind === "file") refuseOtherKey(part.path, part.content);
    }
    return { tandem, createdAt, blobs };
  }).catch((error: unknown) => {
    throw error instanceof SchemaError ? InputError.at(file, error.message) : error;
  });
}

/** Before the home is cleared: a restore that was killed just after its commit has left a whole lab. */
async function requireEmptyDatabase({ home, session }: StoredLab): Promise<void> {
  if ((await migrationsIn(session)).length === 0) return;
  const mark = restoreMark(home);
  const killed = existsSync(mark)
    ? ` If the killed restore made that lab, it is whole: delete ${mark}, and start it.`
    : "";
  throw InputError.at(
    "DATABASE_URL",
    `its database holds a lab already. Name an empty one.${killed}`,
  );
}

async function requireEmptyStore({ objects }: Store, wasTriedBefore: boolean): Promise<void> {
  await objects.create();
  // A lab's bucket has its mark, and what a killed restore left has none.
  for await (const { name } of objects.list("")) {
    if (wasTriedBefore && BLOB_HASH.test(basename(name))) continue;
    const advice = "Give the restored lab an empty bucket, or an S3_PREFIX of its own.";
    throw InputError.at("blob store", `${objects.place} is not empty. ${advice}`);
  }
}

async function fill(lab: StoredLab, file: string, reading: BackupReader): Promise<string[]> {
  const written: string[] = [];
  const blobs: Pick<BlobStore, "put"> = {
    async put(content) {
      const hash = await lab.store.blobs.put(content);
      written.push(hash);
      return hash;
    },
  };
  try {
    return await readBackup(file, reading, (manifest, parts) =>
      loadBackup({ ...lab, blobs }, manifest, parts),
    );
  } catch (error) {
    await takeBack(lab.store.blobs, written);
    throw error;
  }
}

async function load(file: string, home: string, reading: BackupReader): Promise<string[]> {
  const { DATABASE_URL } = readEnvironment();
  if (DATABASE_URL) await withData(home, DATABASE_URL, reading.signal, requireEmptyDatabase);
  return inNewHome(home, (wasTriedBefore) =>
    withData(home, DATABASE_URL, reading.signal, async (lab) => {
      await requireEmptyStore(lab.store, wasTriedBefore);
      const warnings = await fill(lab, file, reading);
      // The lab is whole by now, so a failure here must not undo it.
      await settle(lab).catch((error: unknown) => {
        warnings.push(`The next start must finish setting the lab up: ${causeOf(error)}`);
      });
      return warnings;
    }),
  );
}

/** Makes the queue's tables, and ties the blobs to the lab, so that it starts with no others. */
async function settle({ databaseUrl, store }: StoredLab): Promise<void> {
  await migrateDatabase(databaseUrl);
  await claimBlobs(store);
  const keyFingerprint = store.vault.hasKey() ? store.vault.fingerprint() : null;
  const setup = { version: null, keyFingerprint, blobs: store.objects.place, redis: null };
  await recordSetup(store.db, setup);
}

async function takeBack(blobs: BlobStore, hashes: readonly string[]): Promise<void> {
  try {
    for (const hash of hashes) await blobs.delete(hash);
  } catch (error) {
    say(`Empty the blob store before you try again. It could not be done: ${messageOf(error)}`);
  }
}

export async function restore(given: string, { dryRun, json }: RestoreOptions): Promise<void> {
  const file = resolve(given);
  const home = dryRun ? null : homeFolder();
  if (home) await requireEmptyHome(home);
  const signal = watchInterruption();
  async function showing<T>(
    stage: string,
    work: (reading: BackupReader) => Promise<T>,
  ): Promise<T> {
    const display = openProgressDisplay();
    const onProgress = (fraction: number): void =>
      display.show({ fraction, stage, secondsLeft: null });
    return work({ signal, onProgress }).finally(() => display.close());
  }

  const found = await showing("Checking the backup", (reading) => check(file, reading));
  const warnings = home ? await showing("Restoring", (reading) => load(file, home, reading)) : [];
  for (const warning of warnings) say(`Warning: ${warning}`);
  const lab = `the lab of ${found.createdAt} (Tandem ${found.tandem}, ${counted(found.blobs, "blob")})`;
  if (json) print(JSON.stringify({ file, home, ...found, warnings }));
  else if (home) print(`Restored ${lab} to ${home}. Start it with the same variables set.`);
  else print(`The backup is whole. It holds ${lab}.`);
}
