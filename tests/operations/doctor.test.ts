import { existsSync } from "node:fs";
import { readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { knownMigrations } from "@tandem/db/maintenance";
import { migrateDatabase } from "@tandem/db/migrate";
import { createTestStore } from "@tandem/db/testing";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { listen } from "../../apps/web/src/server/testing/listen.ts";
import { tandem, temporaryFolder } from "../testing/command.ts";

const folder = await temporaryFolder();
afterAll(() => rm(folder, { recursive: true }));

async function examine(env: NodeJS.ProcessEnv) {
  const { status, stdout } = await tandem(["doctor", "--json"], { env });
  const { ok, checks } = JSON.parse(stdout);
  expect(status).toBe(ok ? 0 : 1);
  return { ok, ...Object.fromEntries(checks.map(({ name, ...finding }) => [name, finding])) };
}

const failure = (detail: string, advice = "") => ({
  status: "failed",
  detail: expect.stringContaining(detail),
  advice: expect.stringContaining(advice),
});

test("before the first start, it tries the parts and makes nothing", async () => {
  const env = { TANDEM_HOME: join(folder, "home"), TANDEM_CACHE: join(folder, "cache") };
  const works = { status: "ok" };
  expect(await examine(env)).toMatchObject({
    ...{ ok: true, packages: works, home: works, postgresql: works, chromium: works, onnx: works },
    miniwob: { status: "warning", advice: expect.stringContaining("TANDEM_MINIWOB_PAGES") },
    workers: { status: "skipped" },
  });
  expect([env.TANDEM_HOME, env.TANDEM_CACHE].filter(existsSync)).toEqual([]);
});

test("it names all that is broken at once, each with its mend", async () => {
  // It hangs up on whatever is not HTTP, and is no lab to what is.
  const stranger = await listen((_, response) => response.writeHead(404).end());
  onTestFinished(() => stranger.close());
  const { host } = new URL(stranger.url);
  const hollow = join(folder, "hollow-chromium");
  await writeFile(hollow, '#!/bin/sh\ntest "$1" = --version\n', { mode: 0o755 });
  const findings = await examine({
    TANDEM_HOME: join(folder, "home"),
    DATABASE_URL: `postgresql://user:hush@${host}/lab`,
    REDIS_URL: `redis://:hush@${host}`,
    TANDEM_URL: stranger.url,
    TANDEM_CHROMIUM: hollow,
    TANDEM_MINIWOB_PAGES: folder,
    TANDEM_TRAINER_PYTHON: join(folder, "no-python"),
  });
  expect(findings).toMatchObject({
    ok: false,
    postgresql: failure(host, "DATABASE_URL"),
    queue: failure("REDIS_URL"),
    web: failure("HTTP 404", "TANDEM_URL"),
    chromium: failure("hollow-chromium", "TANDEM_CHROMIUM"),
    miniwob: failure("holds no MiniWoB++ pages", "miniwob/html"),
    trainer: failure("no-python", "TANDEM_TRAINER_PYTHON"),
    onnx: { status: "ok" },
  });
  expect(JSON.stringify(findings)).not.toContain("hush");
});

test("a database that is newer than the program is told of, and refused by every command", async () => {
  const store = await createTestStore();
  onTestFinished(() => store.close());
  await migrateDatabase(store.databaseUrl, [...knownMigrations(), { hash: "a", statements: [] }]);
  const env = { TANDEM_HOME: store.home, DATABASE_URL: store.databaseUrl };
  const { status, stdout } = await tandem(["doctor"], { env });
  expect(status).toBe(1);
  expect(stdout).toMatch(/^failed +schema +The database is newer than this program/m);
  expect(await readdir(store.home)).toEqual([]);

  for (const command of [["start", "--port", "0"], ["token", "create", "a"], ["prune"]]) {
    expect(await tandem(command, { env })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^The database is newer than this program.*upgrade\.\n$/),
    });
  }
});
