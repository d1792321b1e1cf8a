import { mkdtemp, rm, utimes, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { withLock } from "../../bin/lock.js";

test("waits for a holder in another container until it has been silent for a minute", async () => {
  const folder = await mkdtemp(join(tmpdir(), "tandem-lock-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const holder = join(folder, "0-0.a@another-container");
  await writeFile(holder, "");
  const work = async () => "done";
  await expect(withLock(folder, work, { signal: AbortSignal.timeout(300) })).rejects.toThrow();
  const past = new Date(Date.now() - 61_000);
  await utimes(holder, past, past);
  expect(await withLock(folder, work)).toBe("done");
});
