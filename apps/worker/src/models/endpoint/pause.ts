import type { ServerFailure } from "./server-failure.ts";

/** Rate limits count by the minute, so the default three retries must outlast one. */
const RATE_LIMITED = { firstMs: 10_000, longestMs: 60_000 };
const OTHERWISE = { firstMs: 300, longestMs: 20_000 };

/** How long to wait after a failure of this try. Chance keeps requests from returning together. */
export function pauseAfter({ particulars }: ServerFailure, tries: number): number {
  const { firstMs, longestMs } = particulars.status === 429 ? RATE_LIMITED : OTHERWISE;
  const backoff = Math.min(firstMs * 2 ** (tries - 1), longestMs);
  return particulars.retryAfterMs ?? backoff * (1 + Math.random() / 2);
}
