import { randomUUID } from "node:crypto";
import { readdir, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { afterEach, beforeEach, expect, test } from "vitest";
import { joinLines, putJson, putText } from "../blobs.ts";
import { experiments } from "../schema/experiments.ts";
import { stages } from "../schema/stages.ts";
import { createTestStore, type TestStore } from "../testing/index.ts";
import { holdBlobs, withConnection } from "./connection.ts";
import { type PruneOptions, pruneBlobs } from "./prune.ts";

let store: TestStore;
beforeEach(async () => {
  store = await createTestStore();
});
afterEach(() => store.close());

const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000);
const pathOf = (hash: string) => join(store.home, "blobs", hash.slice(0, 2), hash);

async function aged(stored: Promise<string>, days = 10): Promise<string> {
  await utimes(pathOf(await stored), daysAgo(days), daysAgo(days));
  return stored;
}
const oldBlob = (days = 10) => aged(store.blobs.put(Buffer.from(randomUUID())), days);

const addStage = (output: unknown) =>
  store.db.insert(stages).values({ key: randomUUID(), operation: "play", input: {}, output });

const prune = (options: Partial<PruneOptions> = {}) =>
  withConnection(store.databaseUrl, (session) =>
    pruneBlobs(session, store, { keepHours: 24, ...options }),
  );

async function stored(): Promise<Set<string>> {
  const hashes = new Set<string>();
  for await (const { hash } of store.blobs.list()) hashes.add(hash);
  return hashes;
}

test("keeps what a row names, however indirectly, and deletes the rest", async () => {
  const [first, second, orphan] = [await oldBlob(), await oldBlob(), await oldBlob()];
  const parts = await Promise.all([first, second].map((image) => putJson(store.blobs, { image })));
  const shard = await aged(joinLines(store.blobs, parts));
  for (const part of parts) await aged(Promise.resolve(part));
  const list = await aged(putJson(store.blobs, [{ shard }]));
  await aged(putJson(store.blobs, { image: orphan, alsoUsed: first }));
  await addStage({ deep: [{ list }] });

  const before = await stored();
  const expected = { unused: { blobs: 4 }, used: { blobs: 4 }, recent: { blobs: 0 } };
  expect(await prune({ dryRun: true })).toMatchObject(expected);
  expect(await stored()).toEqual(before);
  expect(await prune()).toMatchObject(expected);
  expect(await stored()).toEqual(new Set([first, second, shard, list]));
});

test("searches a table that it has never heard of, in columns of any type", async () => {
  const kept = await Promise.all([1, 2, 3, 4].map(() => oldBlob()));
  await oldBlob();
  await store.db.execute(sql`create table "Added later" (a text[], b jsonb, c bytea, d json)`);
  await store.db.execute(sql`insert into "Added later" values (array[${`see\n${kept[0]}`}],
    jsonb_build_object(${kept[1]}::text, 1), decode(${kept[2]}, 'hex'),
    ${JSON.stringify(`\u001f${kept[3]}ab`)})`);
  await prune();
  expect(await stored()).toEqual(new Set(kept));
});

test("no column of the schema can hide a hash in compressed bytes", async () => {
  const { rows } = await store.db.execute(sql`select table_name, column_name
    from information_schema.columns
    where table_schema = 'public' and udt_name in ('bytea', '_bytea', 'oid')`);
  expect(rows).toEqual([]);
});

test("finds a hash wherever a large blob or table is cut into pieces", async () => {
  const kept = await Promise.all(Array.from({ length: 600 }, () => oldBlob()));
  const text = (hashes: string[], gap: number) => hashes.join("-".repeat(gap));
  const zipped = await aged(putText(store.blobs, text(kept.slice(0, 500), 1)));
  const across = `${"-".repeat(2 ** 20 - 30)}${kept[500]}`;
  const plain = await aged(store.blobs.put(Buffer.from(across)));
  await addStage([zipped, plain, text(kept.slice(501, 550), 100_000)]);
  for (const hash of kept.slice(550)) await addStage(hash + "-".repeat(100_000));
  expect(await prune()).toMatchObject({ unused: { blobs: 0 }, used: { blobs: 602 } });
});

test("spares young blobs, and the old ones that they name", async () => {
  const image = await oldBlob();
  const episode = await putJson(store.blobs, { image });
  expect(await prune()).toMatchObject({ unused: { blobs: 0 }, recent: { blobs: 2 } });
  await aged(Promise.resolve(episode), 2);
  expect(await prune({ keepHours: 72 })).toMatchObject({ unused: { blobs: 0 } });
  expect(await prune()).toMatchObject({ unused: { blobs: 2 } });
});

test("spares all that was written since an unfinished run began", async () => {
  const [, during] = [await oldBlob(6), await oldBlob(4)];
  const run = { name: "long", recipe: "explore", settings: {}, inputs: {}, stageCount: 1 };
  await store.db
    .insert(experiments)
    .values({ ...run, submittedBy: "test", status: "running", startedAt: daysAgo(5) });
  await prune({ keepHours: 0 });
  expect(await stored()).toEqual(new Set([during]));
});

test("spares a blob that is put again after it was listed", async () => {
  const content = Buffer.from("the same screenshot");
  const hash = await aged(store.blobs.put(content));
  const pruning = await withConnection(store.databaseUrl, async (blocker) => {
    await blocker.query("begin; lock table users");
    const running = prune();
    const waiting = "select from pg_locks where relation = 'users'::regclass and not granted";
    await expect
      .poll(async () => (await blocker.query(waiting)).rowCount, { timeout: 30_000 })
      .toBe(1);
    await store.blobs.put(content);
    await blocker.query("commit");
    return running;
  });
  expect(pruning).toMatchObject({ unused: { blobs: 0 }, recent: { blobs: 1 } });
  expect(await stored()).toEqual(new Set([hash]));
});

test("deletes nothing if a blob in use is damaged", async () => {
  const episode = await aged(putJson(store.blobs, { image: await oldBlob() }));
  await addStage(episode);
  await writeFile(pathOf(episode), "");
  await expect(prune()).rejects.toThrow(`Blob ${episode} is damaged`);
  expect((await stored()).size).toBe(2);
});

test("removes the old drafts of killed writes, and no other file", async () => {
  const hash = await oldBlob();
  await addStage(hash);
  const [old, young] = [`${randomUUID()}.draft`, `${randomUUID()}.draft`];
  for (const [suffix, days] of Object.entries({ [old]: 2, [young]: 0, "notes.draft": 2 })) {
    await writeFile(`${pathOf(hash)}.${suffix}`, "half");
    await utimes(`${pathOf(hash)}.${suffix}`, daysAgo(days), daysAgo(days));
  }
  expect(await prune()).toMatchObject({ unused: { blobs: 1, bytes: 4 } });
  expect(new Set(await readdir(join(pathOf(hash), "..")))).toEqual(
    new Set([hash, `${hash}.${young}`, `${hash}.notes.draft`]),
  );
});

test("backups share the blobs, and pruning waits for them", async () => {
  const hold = (purpose: "read" | "delete") =>
    withConnection(store.databaseUrl, (session) =>
      holdBlobs(session, purpose, () => Promise.reject(new Error("had to wait"))),
    );
  await withConnection(store.databaseUrl, async (backup) => {
    await holdBlobs(backup, "read", async () => undefined);
    await hold("read");
    await expect(hold("delete")).rejects.toThrow("had to wait");
  });
});
