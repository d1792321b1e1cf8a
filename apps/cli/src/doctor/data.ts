import { constants, existsSync } from "node:fs";
import { access } from "node:fs/promises";
import { join } from "node:path";
import { attempt, type CheckupFinding, failed, ok, skipped, warning } from "@tandem/core/common";
import { findLab, type LabRow, openStore, type Store } from "@tandem/db";
import { readIfPresent } from "@tandem/db/files";
import {
  knownMigrations,
  migrationsIn,
  pendingAfter,
  requireQueueTables,
  serverVersion,
  withConnection,
} from "@tandem/db/maintenance";
import { readStoreSettings } from "@tandem/db/settings";
import { checkBlobs, checkRedis } from "@tandem/db/workers";
import { isAlive } from "../../../../bin/lock.js";
import { clusterUrl } from "../cluster/cluster.ts";
import { chooseOwner } from "../cluster/owner.ts";
import { lastServer } from "../cluster/server.ts";
import { findRunningLab } from "../lab/record.ts";
import { causeOf, outsideDatabase, requireOwnKey } from "../lab/stored.ts";
import { findPostgres, OLDEST_VERSION, postgresAdvice } from "../programs/postgres.ts";
import { secretPath } from "../system/files.ts";

type DataFindings = Record<"postgresql" | "schema" | "queue" | "blobs" | "key", CheckupFinding>;

const AS_THE_LAB = "Set the variables as the lab has them.";

/** A private cluster that is not running is left so. */
async function locateDatabase(home: string): Promise<string | undefined> {
  const outside = await outsideDatabase(home);
  if (outside) return outside;
  const server = await lastServer(home);
  const password = await readIfPresent(secretPath(home, "database-password"));
  if (!server || !password || !isAlive(server.identity)) return undefined;
  return clusterUrl(password.trim(), server.port);
}

async function checkPrograms(home: string): Promise<CheckupFinding> {
  if (await findRunningLab(home)) {
    return failed("The lab runs, and its database does not.", `See ${home}/logs/postgres.log`);
  }
  const written = await readIfPresent(join(home, "postgres", "PG_VERSION"));
  const version = written === undefined ? undefined : Number(written);
  const programs = await findPostgres({ owner: await chooseOwner(), version });
  if (programs) return ok(`Its programs are in ${programs}. It is not running.`);
  return failed(
    version ? `PostgreSQL ${version}, which made this home, is missing.` : "PostgreSQL is missing.",
    `\`tandem start\` tries to install it. ${await postgresAdvice(version)}`,
  );
}

async function checkServer(databaseUrl: string): Promise<CheckupFinding> {
  const place = URL.canParse(databaseUrl) ? new URL(databaseUrl).host : "DATABASE_URL";
  const version = await withConnection(databaseUrl, serverVersion).catch((error: unknown) => {
    throw new Error(`The database at ${place} cannot be used: ${causeOf(error)}.`);
  });
  if (version >= OLDEST_VERSION) return ok(`PostgreSQL ${version} answers at ${place}.`);
  return failed(
    `${place} runs PostgreSQL ${version}.`,
    `Upgrade it to ${OLDEST_VERSION} or newer.`,
  );
}

async function checkSchema(databaseUrl: string): Promise<CheckupFinding> {
  const applied = await withConnection(databaseUrl, migrationsIn);
  const { length } = pendingAfter(applied, knownMigrations(), "database");
  if (length === 0) return ok(`Version ${applied.length}, as this program's.`);
  if (applied.length === 0) return skipped("The database is empty until the first start.", null);
  return warning(
    `Version ${applied.length}, and this program's is ${applied.length + length}.`,
    "Run `tandem backup`, then start the lab again, which migrates it.",
  );
}

async function checkQueue(store: Store, lab: LabRow | undefined): Promise<CheckupFinding> {
  const { redisUrl, databaseUrl } = store.queues.settings;
  if (redisUrl) {
    await checkRedis(store);
    return ok(`Redis answers at ${new URL(redisUrl).host}.`);
  }
  if (!lab) return skipped("It is in PostgreSQL, where no lab is running.", null);
  if (lab.redis) return warning(`The lab used ${lab.redis}, and REDIS_URL is not set.`, AS_THE_LAB);
  await withConnection(databaseUrl, requireQueueTables);
  return ok("In PostgreSQL.");
}

async function checkStore(store: Store, lab: LabRow | undefined): Promise<CheckupFinding> {
  const { objects } = store;
  if (lab) await checkBlobs(store);
  if (!readStoreSettings().s3) {
    if (!existsSync(objects.place)) return skipped("It is made at the first start.", null);
    await access(objects.place, constants.R_OK | constants.W_OK);
    return ok(`${objects.place} can be written.`);
  }
  try {
    await objects.list("")[Symbol.asyncIterator]().next();
    return ok(`${objects.place} can be read.`);
  } catch (error) {
    const cause = error instanceof Error && error.cause;
    if (!(cause instanceof Error && cause.name === "NoSuchBucket")) throw error;
    return warning(`${objects.place} does not exist.`, "The first start makes it, if its key may.");
  }
}

async function checkKey(store: Store, lab: LabRow | undefined): Promise<CheckupFinding> {
  if (!lab?.keyFingerprint) return skipped("No lab is running to compare it with.", null);
  await requireOwnKey(store);
  return ok("The encryption key is the one that the lab last ran with.");
}

export async function checkData(home: string): Promise<DataFindings> {
  const databaseUrl = await locateDatabase(home);
  const postgresql = await attempt(
    () => (databaseUrl ? checkServer(databaseUrl) : checkPrograms(home)),
    "Check DATABASE_URL, and that its server runs.",
  );
  const schema =
    databaseUrl && postgresql.status === "ok"
      ? await attempt(
          () => checkSchema(databaseUrl),
          "See docs/operating/backups.md, on upgrading.",
        )
      : skipped("The database is not running.", null);

  // It connects on first use, and is not asked for rows unless the schema is ours.
  const store = openStore({ databaseUrl: databaseUrl ?? "", home, ...readStoreSettings() });
  try {
    const lab = schema.status === "ok" ? await findLab(store.db) : undefined;
    return {
      postgresql,
      schema,
      queue: await attempt(() => checkQueue(store, lab), "Check REDIS_URL, then start the lab."),
      blobs: await attempt(
        () => checkStore(store, lab),
        "Check the folder, or the S3_* variables.",
      ),
      key: await attempt(() => checkKey(store, lab), AS_THE_LAB),
    };
  } finally {
    await store.close();
  }
}
