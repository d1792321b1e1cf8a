import { afterAll, expect, onTestFinished, test } from "vitest";
import { createTestStore } from "../../testing/index.ts";
import { PlaceLock } from "./place-locks.ts";

const store = await createTestStore();
afterAll(() => store.close());

async function open() {
  const lock = await PlaceLock.open(store.databaseUrl);
  onTestFinished(() => lock.end());
  return lock;
}

test("no more places are given out than there are", async () => {
  const [alone, a, b, c] = await Promise.all([open(), open(), open(), open()]);
  expect(await alone.take("shop", 1)).toBe(true);
  expect([await a.take("shop", 1), await a.take("shop", 2)]).toEqual([false, false]);
  await alone.release();
  const sharing = [await a.take("shop", 2), await b.take("shop", 2), await c.take("shop", 2)];
  expect(sharing).toEqual([true, true, false]);

  // The one that was refused holds nothing.
  await Promise.all([a.release(), b.release()]);
  expect(await alone.take("shop", 1)).toBe(true);
});

test("a wait for a place is seen by others while it lasts", async () => {
  const [waiter, holder] = await Promise.all([open(), open()]);
  await waiter.awaiting("depot", async () => expect(await holder.isAwaited("depot")).toBe(true));
  expect(await holder.isAwaited("depot")).toBe(false);
});
