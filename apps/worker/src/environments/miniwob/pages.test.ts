import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { testPages } from "../../testing/miniwob.ts";
import { ensureMiniwobPages, hashOfPages } from "./pages.ts";

const cacheFolder = await mkdtemp(join(tmpdir(), "tandem-pages-"));
const log = (): void => undefined;

afterAll(() => rm(cacheFolder, { recursive: true }));

it("downloads once for callers that race, and leaves only the pages", async () => {
  const expected = hashOfPages({ cacheFolder });
  const messages: string[] = [];
  const options = { cacheFolder, log: (message: string) => void messages.push(message) };
  const [first, second] = await Promise.all([
    ensureMiniwobPages(options),
    ensureMiniwobPages(options),
  ]);
  expect(second).toBe(first);
  expect(messages.filter((message) => message.includes("from pip"))).toHaveLength(1);
  expect((await readdir(cacheFolder)).filter((name) => !name.endsWith(".lock"))).toHaveLength(1);
  expect(await readdir(join(first, "miniwob"))).toContain("click-button.html");
  // A worker that has not downloaded them yet matches one that has.
  expect(hashOfPages({ cacheFolder })).toBe(expected);
});

it("takes the user's own folder, and refuses one without pages", async () => {
  const pagesFolder = await testPages();
  expect(await ensureMiniwobPages({ cacheFolder, miniwobPages: pagesFolder, log })).toBe(
    pagesFolder,
  );
  await expect(ensureMiniwobPages({ cacheFolder, miniwobPages: cacheFolder, log })).rejects.toThrow(
    /holds no MiniWoB\+\+ pages/,
  );
});
