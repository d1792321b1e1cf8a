import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { sha256 } from "@tandem/db";
import { knownMigrations, migrationsIn, withConnection } from "@tandem/db/maintenance";
import { createTestStore } from "@tandem/db/testing";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { type ArchiveEntry, readArchive, writeArchive } from "../../apps/cli/src/backup/archive.ts";
import { MANIFEST, readBackup } from "../../apps/cli/src/backup/format.ts";
import { loadBackup } from "../../apps/cli/src/backup/load.ts";
import { patiently } from "../releases/expect-working.ts";
import { mustRun } from "../releases/furnish.ts";
import { listReleases } from "../releases/releases.ts";
import { startTandem, tandem, temporaryFolder } from "../testing/command.ts";

const { backup } = listReleases().at(-1);
const whole = await readFile(backup);
const folder = await temporaryFolder();
afterAll(() => rm(folder, { recursive: true }));

const reading = { signal: new AbortController().signal, onProgress: () => undefined };
let files = 0;
const newPath = () => join(folder, String(++files));

async function fileOf(content: Uint8Array | string): Promise<string> {
  const file = newPath();
  await writeFile(file, content);
  return file;
}

/** A backup with other entries, and a checksum that fits them. */
async function rewritten(
  change: (entry: ArchiveEntry) => Omit<ArchiveEntry, "hash">[],
): Promise<string> {
  const file = newPath();
  await writeArchive(file, async (add) => {
    for await (const entry of readArchive(backup, () => undefined)) {
      for (const { name, content } of change(entry)) await add(name, content);
    }
  });
  return file;
}

const withEntry = (name: string) =>
  rewritten((entry) => (entry.name === MANIFEST ? [entry, { ...entry, name }] : [entry]));

const withManifest = (change) =>
  rewritten(({ name, content }) => {
    if (name !== MANIFEST) return [{ name, content }];
    const manifest = JSON.parse(Buffer.from(content).toString());
    return [{ name, content: Buffer.from(JSON.stringify({ ...manifest, ...change(manifest) })) }];
  });

const read = (file: string) =>
  readBackup(file, reading, async (_, parts) => {
    const all = [];
    for await (const part of parts) all.push({ ...part, content: sha256(part.content) });
    return all;
  });

test("a backup that is cut anywhere is refused", async () => {
  const checksumAt = whole.lastIndexOf("checksum\0");
  const cuts = [100, 512, 600, checksumAt, checksumAt + 512, checksumAt + 540];
  for (let cut = 1024; cut < checksumAt; cut += 37 * 512) cuts.push(cut, cut + 99);
  for (const cut of cuts) {
    const refusal = read(await fileOf(whole.subarray(0, cut)));
    await expect(refusal, `at ${cut}`).rejects.toThrow(/is damaged: it ends too soon/);
  }
});

test("a changed byte is refused, unless it is only padding", async () => {
  const original = await read(backup);
  let refusals = 0;
  for (let at = 520; at < whole.length; at += 7919) {
    const changed = Buffer.from(whole);
    changed[at] ^= 0x10;
    const outcome = await read(await fileOf(changed)).catch((error) => error);
    if (outcome.name === "InputError") refusals++;
    else expect(outcome, `at ${at}`).toEqual(original);
  }
  expect(refusals).toBeGreaterThan(0);
});

test.for([
  "../outside",
  "/tmp/outside",
  "home/secrets/../../outside",
  "home//secrets/key",
  "home/postgres/postgresql.conf",
  "home/secrets/database-password",
  "blobs/../outside",
  "tables/unlisted/1.gz",
])("an entry named %s is refused", async (name) => {
  await expect(read(await withEntry(name))).rejects.toThrow(/is damaged/);
});

test.for([
  ["cut", () => fileOf(whole.subarray(0, -5000)), "ends too soon"],
  ["gzipped", () => fileOf(gzipSync(whole)), "gunzip it first"],
  ["empty", () => fileOf(""), "is not a file that `tandem backup` wrote"],
  ["missing", async () => newPath(), "no such file"],
  ["in a newer format", () => withManifest(() => ({ format: 2 })), "in format 2, which is newer"],
  [
    "of a newer schema",
    () => withManifest(() => ({ migrations: [...knownMigrations().map(({ hash }) => hash), "a"] })),
    "The backup is newer than this program",
  ],
])("a backup that is %s is refused, and no home is made", async ([, make, cause]) => {
  const env = { TANDEM_HOME: newPath() };
  const { status, stderr } = await tandem(["restore", await make()], { env });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(cause) });
  expect(existsSync(env.TANDEM_HOME)).toBe(false);
});

test("a home that is not empty is refused, and a dry run needs none", async () => {
  const env = { TANDEM_HOME: newPath() };
  await mkdir(env.TANDEM_HOME);
  await writeFile(join(env.TANDEM_HOME, "notes.txt"), "mine");
  const { status, stderr } = await tandem(["restore", backup], { env });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("notes.txt") });
  expect(await mustRun(["restore", backup, "--dry-run"], env)).toContain("The backup is whole");
  expect(await readdir(env.TANDEM_HOME)).toEqual(["notes.txt"]);
});

test("a restore that fails at its very end leaves the home as it was", async () => {
  const file = await rewritten((entry) => (entry.name.startsWith("tables/users/") ? [] : [entry]));
  const env = { TANDEM_HOME: newPath() };
  const largerDisk = newPath();
  for (const path of [env.TANDEM_HOME, largerDisk]) await mkdir(path);
  await symlink(largerDisk, join(env.TANDEM_HOME, "blobs"));
  const { status, stderr } = await tandem(["restore", file], { env });
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("foreign key") });
  expect([await readdir(env.TANDEM_HOME), await readdir(largerDisk)]).toEqual([["blobs"], []]);
});

test("what a killed restore left does not start, and is restored over", async () => {
  const env = { TANDEM_HOME: newPath() };
  const killed = startTandem(["restore", backup], { env });
  const hasServer = () => existsSync(join(env.TANDEM_HOME, "run", "postgres.json"));
  await expect.poll(hasServer, { ...patiently, interval: 5 }).toBe(true);
  killed.process.kill("SIGKILL");
  await killed.ended;

  const { stderr } = await tandem(["start", "--port", "0"], { env });
  expect(stderr).toContain("has not finished");
  const copy = join(env.TANDEM_HOME, "copy.tar");
  await writeFile(copy, whole);
  await mustRun(["restore", copy], env);
  expect(existsSync(copy)).toBe(true);
  expect(await mustRun(["recover", "member@example.com"], env)).toContain("/reset/");
});

test("a restore that was killed after its commit loses nothing by being run again", async () => {
  const store = await createTestStore();
  onTestFinished(() => store.close());
  const hash = await store.blobs.put(Buffer.from("restored"));
  await writeFile(join(store.home, "restore-unfinished"), "");
  const env = { TANDEM_HOME: store.home, DATABASE_URL: store.databaseUrl };
  expect((await tandem(["restore", backup], { env })).stderr).toContain("it is whole: delete");
  await expect(store.blobs.get(hash)).resolves.toBeDefined();
});

test("a later release migrates the rows of a backup, after loading them", async () => {
  const store = await createTestStore();
  onTestFinished(() => store.close());
  const statements = ["alter table users rename column email to address"];
  const later = [...knownMigrations(), { hash: "later", statements }];
  await withConnection(store.databaseUrl, async (session) => {
    await session.query("drop schema public, tandem_ledger cascade; create schema public");
    await readBackup(backup, reading, (manifest, parts) =>
      loadBackup({ ...store, session }, manifest, parts, later),
    );
    expect(await migrationsIn(session)).toHaveLength(later.length);
    const { rows } = await session.query("select address from users where role = 'member'");
    expect(rows).toEqual([{ address: "member@example.com" }]);
  });
});
