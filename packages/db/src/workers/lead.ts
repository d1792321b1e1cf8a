import { InputError, messageOf } from "@tandem/core/common";
import { ensureLab, type LabSetup, recordSetup } from "../queries/lab.ts";
import { listLiveWorkers } from "../queries/scheduling/workers.ts";
import { redisAddress } from "../redis.ts";
import type { Store } from "../store.ts";
import { claimBlobs } from "./blob-owner.ts";
import { answerProbes, checkRedis } from "./probes.ts";

interface LeadOptions {
  /** This program's. */
  version: string;
  warn(message: string): void;
}

const PARTS: [keyof LabSetup, string][] = [
  ["version", "Tandem's version"],
  ["keyFingerprint", "encryption key"],
  ["blobs", "blob store"],
  ["redis", "REDIS_URL"],
];

/**
 * For `tandem start`: records the settings that workers must match, and answers those that join.
 * Throws `InputError`. Returns the way to stop answering.
 */
export async function leadLab(store: Store, { version, warn }: LeadOptions): Promise<() => void> {
  const { db, vault, objects, queues } = store;
  await checkRedis(store);
  await claimBlobs(store);
  const last = await ensureLab(db);
  if (last.keyFingerprint !== null && !vault.hasKey()) {
    throw InputError.at(
      "TANDEM_ENCRYPTION_KEY",
      "is missing, and the home has no secrets/encryption-key. Set it to the key that this lab last ran with. If that is lost, set a new one, and enter the stored secrets again.",
    );
  }
  const { redisUrl } = queues.settings;
  const setup: LabSetup = {
    version,
    keyFingerprint: vault.fingerprint(),
    blobs: objects.place,
    redis: redisUrl ? redisAddress(redisUrl) : null,
  };

  const changed = PARTS.filter(([part]) => last.version !== null && last[part] !== setup[part]);
  const hosts = new Set((await listLiveWorkers(db)).map(({ host }) => host));
  if (changed.length > 0 && hosts.size > 0) {
    const message = `is not what the workers on ${[...hosts].join(", ")} are running with. Change it back, or stop them first. A killed one is forgotten within 15 s.`;
    throw new InputError(changed.map(([, field]) => ({ field, message })));
  }
  if (changed.some(([part]) => part === "keyFingerprint")) {
    warn(
      "The encryption key is not the one that this lab last ran with. Secrets that were stored under that one cannot be read until TANDEM_ENCRYPTION_KEY is set to it, or they are entered again.",
    );
  }
  await recordSetup(db, setup);
  return answerProbes(store, last.id, (error) =>
    warn(`Could not answer a worker that is joining: ${messageOf(error)}`),
  );
}
