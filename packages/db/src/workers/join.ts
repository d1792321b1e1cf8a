import { errorCode, InputError, messageOf } from "@tandem/core/common";
import { withConnection } from "../maintenance/connection.ts";
import { knownMigrations, migrationsIn } from "../maintenance/migrations.ts";
import { findLab, type LabRow } from "../queries/lab.ts";
import { redisAddress } from "../redis.ts";
import type { Store } from "../store.ts";
import { blobProblem, checkBlobs } from "./blob-owner.ts";
import { blobProbe, checkRedis, isSeenByLab, redisProbe } from "./probes.ts";

const UNDEFINED_TABLE = "42P01";

async function startedLab({ db }: Store): Promise<LabRow> {
  const lab = await findLab(db).catch((error: Error) => {
    // Drizzle wraps the driver's error, and a name with several addresses wraps it again.
    const inner = error.cause ?? error;
    const cause: unknown = inner instanceof AggregateError ? inner.errors[0] : inner;
    if (errorCode(cause) === UNDEFINED_TABLE) return undefined;
    throw InputError.at("DATABASE_URL", `cannot read the database: ${messageOf(cause)}`);
  });
  if (lab?.version) return lab;
  throw InputError.at("DATABASE_URL", "no lab has run on this database. Run `tandem start` first.");
}

async function checkVersion(lab: LabRow, version: string): Promise<void> {
  if (lab.version === version) return;
  const message = `the lab runs Tandem ${lab.version}, and this is ${version}. Install the same.`;
  throw InputError.at("version", message);
}

/** Two builds may share a version. */
async function checkSchema({ queues }: Store): Promise<void> {
  const applied = await withConnection(queues.settings.databaseUrl, migrationsIn);
  if (
    applied.join() ===
    knownMigrations()
      .map(({ hash }) => hash)
      .join()
  )
    return;
  const message =
    "the database's schema is not this program's. Install the build that the lab runs.";
  throw InputError.at("version", message);
}

async function checkKey({ vault }: Store, lab: LabRow): Promise<void> {
  if (vault.hasKey() && vault.fingerprint() === lab.keyFingerprint) return;
  throw InputError.at(
    "TANDEM_ENCRYPTION_KEY",
    `${vault.hasKey() ? "this worker's key is not the lab's" : "is missing"}. Set it as the lab has it, or else to the contents of secrets/encryption-key in the lab's home.`,
  );
}

async function checkQueue(store: Store, lab: LabRow): Promise<void> {
  const { redisUrl } = store.queues.settings;
  if (lab.redis && !redisUrl) {
    throw InputError.at("REDIS_URL", `is missing. The lab's queue is in ${lab.redis}.`);
  }
  if (!lab.redis && redisUrl) {
    throw InputError.at("REDIS_URL", "the lab's queue is in PostgreSQL. Unset this.");
  }
  await checkRedis(store);
}

/** Runs every check, so that one attempt tells of all that is wrong. */
async function all(checks: Promise<void>[]): Promise<void> {
  const problems = (await Promise.allSettled(checks)).flatMap((outcome) => {
    if (outcome.status === "fulfilled") return [];
    if (outcome.reason instanceof InputError) return outcome.reason.problems;
    throw outcome.reason;
  });
  if (problems.length > 0) throw new InputError(problems);
}

async function probeBlobs(store: Store): Promise<void> {
  if (await isSeenByLab(store, blobProbe(store))) return;
  throw blobProblem(
    `the lab did not see a file that this worker wrote to ${store.objects.place}. Either \`tandem start\` is not running, or this place is only a copy of the lab's.`,
  );
}

async function probeQueue(store: Store, lab: LabRow): Promise<void> {
  const { redisUrl } = store.queues.settings;
  if (!redisUrl || (await isSeenByLab(store, redisProbe(redisUrl, lab.id)))) return;
  throw InputError.at(
    "REDIS_URL",
    `the lab did not see a key that this worker wrote to ${redisAddress(redisUrl)}. Either \`tandem start\` is not running, or this is not the Redis that it knows as ${lab.redis}.`,
  );
}

/** Throws `InputError` unless a worker on this store would work for the running lab. */
export async function joinLab(store: Store, version: string): Promise<void> {
  const lab = await startedLab(store);
  await all([
    checkVersion(lab, version),
    checkSchema(store),
    checkKey(store, lab),
    checkBlobs(store),
    checkQueue(store, lab),
  ]);
  await all([probeBlobs(store), probeQueue(store, lab)]);
}
