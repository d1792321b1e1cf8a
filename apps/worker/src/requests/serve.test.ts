import { setTimeout as sleep } from "node:timers/promises";
import { range } from "@tandem/core/common";
import { expect, test } from "vitest";
import { serve } from "./serve.ts";

test("idle work leaves its place to other work, up to the most in hand", async () => {
  const queue = range(10);
  const ends: (() => void)[] = [];
  const over = new AbortController();
  void serve({
    watch: { next: () => sleep(1, false), close: () => undefined },
    until: over.signal,
    atOnce: 2,
    inHand: 5,
    take: async (limit) => queue.splice(0, limit),
    handle: (_, idle) => idle(new Promise<void>((resolve) => ends.push(resolve))),
    onError: (error) => expect.unreachable(String(error)),
  });
  await expect.poll(() => queue).toEqual([5, 6, 7, 8, 9]);
  ends[0]();
  await expect.poll(() => queue).toEqual([6, 7, 8, 9]);
  over.abort();
});
