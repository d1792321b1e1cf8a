import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "@tandem/core/common";
import { sql } from "drizzle-orm";
import { notice } from "../notices.ts";
import { redisPrefix, withRedis } from "../redis.ts";
import type { Store } from "../store.ts";
import { asBlobProblem } from "./blob-owner.ts";

// Addresses prove nothing: `localhost` differs by machine, and a copy of a folder looks like the
// folder. So a worker leaves a probe in each place, and the lab takes away those that it sees.

const TOPIC = "joining";
const FOLDER = "joining/";
const PATIENCE_MS = 10_000;
const POLL_MS = 200;

interface Probe {
  leave(): Promise<unknown>;
  isThere(): Promise<boolean>;
  remove(): Promise<unknown>;
}

const keyOf = (labId: string): string => `${redisPrefix(labId)}:joining`;

function asRedisProblem(error: unknown): never {
  throw InputError.at("REDIS_URL", messageOf(error));
}

/** Throws `InputError` if there is a Redis in the settings and it does not answer. */
export async function checkRedis({ queues }: Store): Promise<void> {
  const { redisUrl } = queues.settings;
  if (redisUrl) await withRedis(redisUrl, (redis) => redis.ping()).catch(asRedisProblem);
}

export function blobProbe({ objects }: Store): Probe {
  const name = FOLDER + randomUUID();
  return {
    leave: () => objects.write(name, Buffer.from(name)).catch(asBlobProblem),
    isThere: () => objects.read(name).then(Boolean, asBlobProblem),
    remove: () => objects.delete(name).catch(asBlobProblem),
  };
}

export function redisProbe(url: string, labId: string): Probe {
  const [key, name] = [keyOf(labId), randomUUID()];
  return {
    leave: () => withRedis(url, (redis) => redis.sadd(key, name)).catch(asRedisProblem),
    isThere: () =>
      withRedis(url, (redis) => redis.sismember(key, name)).then(Boolean, asRedisProblem),
    remove: () => withRedis(url, (redis) => redis.srem(key, name)).catch(asRedisProblem),
  };
}

export async function isSeenByLab({ db }: Store, probe: Probe): Promise<boolean> {
  await probe.leave();
  try {
    for (const end = performance.now() + PATIENCE_MS; performance.now() < end; ) {
      await db.execute(sql`select ${notice(TOPIC)}`);
      await sleep(POLL_MS);
      if (!(await probe.isThere())) return true;
    }
    return false;
  } finally {
    await probe.remove();
  }
}

async function takeProbes({ objects, queues }: Store, labId: string): Promise<void> {
  for await (const { name } of objects.list(FOLDER)) {
    if (!name.endsWith(".draft")) await objects.delete(name);
  }
  const { redisUrl } = queues.settings;
  if (redisUrl) await withRedis(redisUrl, (redis) => redis.del(keyOf(labId)));
}

/** Returns the way to stop. */
export async function answerProbes(
  store: Store,
  labId: string,
  onError: (error: unknown) => void,
): Promise<() => void> {
  const watch = await store.notices.watch(TOPIC);
  let stopped = false;
  async function answer(): Promise<void> {
    while (!stopped) {
      // Waking often is what connects the watch again after an outage.
      const asked = await watch.next(PATIENCE_MS / 4);
      if (asked && !stopped) await takeProbes(store, labId).catch(onError);
    }
  }
  void answer();
  return () => {
    stopped = true;
    watch.close();
  };
}
