import { messageOf } from "@tandem/core/common";
import type { Redis } from "ioredis";

/** For a connection that somebody waits on: it gives up, where ioredis would try for ever. */
export const FAIL_FAST = {
  retryStrategy: () => null,
  connectTimeout: 5_000,
  commandTimeout: 5_000,
};

/** What all of a lab's keys start with. */
export const redisPrefix = (labId: string): string => `tandem:${labId}`;

/** Without the password. */
export function redisAddress(url: string): string {
  const { protocol, hostname, port, pathname } = new URL(url);
  return `${protocol}//${hostname}:${port || 6379}/${pathname.slice(1) || 0}`;
}

/** Works on a connection of its own. A failure's message names the address and the cause. */
export async function withRedis<Result>(
  url: string,
  work: (redis: Redis) => Promise<Result>,
): Promise<Result> {
  const { Redis } = await import("ioredis");
  const redis = new Redis(url, { ...FAIL_FAST, lazyConnect: true });
  // A failed `connect` says only that the connection is closed, and a refused SELECT does not fail it.
  let first: unknown;
  redis.on("error", (error) => {
    first ??= error;
  });
  try {
    await redis.connect();
    if (first) throw first;
    return await work(redis);
  } catch (error) {
    throw new Error(`cannot use ${redisAddress(url)}: ${messageOf(first ?? error)}`);
  } finally {
    if (redis.status !== "end") redis.disconnect();
  }
}
