import { sql } from "drizzle-orm";
import { afterEach, beforeEach, expect, test } from "vitest";
import { inSnapshot, withConnection } from "./maintenance/connection.ts";
import { knownMigrations, migrationsIn, SchemaError } from "./maintenance/migrations.ts";
import { migrateDatabase } from "./migrate.ts";
import { ensureLab, recordSetup } from "./queries/lab.ts";
import { announceWorker, retireWorker } from "./queries/scheduling/workers.ts";
import { createTestStore, type TestStore } from "./testing/index.ts";
import { joinLab } from "./workers/join.ts";

const known = knownMigrations();
const next = (...statements: string[]) => [...known, { hash: "next", statements }];
const addsTable = next("create table later (id integer)", "insert into later values (1)");

let store: TestStore;
beforeEach(async () => {
  store = await createTestStore();
});
afterEach(() => store.close());

const applied = () => withConnection(store.databaseUrl, migrationsIn);
const rowsOf = async (query: string) => (await store.db.execute(sql.raw(query))).rows;

test("programs that start at once on an empty database migrate it once", async () => {
  await rowsOf("drop schema public, tandem_ledger, bullmq cascade; create schema public");
  await Promise.all([1, 2, 3, 4].map(() => migrateDatabase(store.databaseUrl, addsTable)));
  expect(await applied()).toEqual(addsTable.map(({ hash }) => hash));
  expect(await rowsOf("select * from later")).toEqual([{ id: 1 }]);
});

test("a database that a newer program has migrated is refused", async () => {
  await migrateDatabase(store.databaseUrl, addsTable);
  const refusal = migrateDatabase(store.databaseUrl);
  await expect(refusal).rejects.toThrow(SchemaError);
  await expect(refusal).rejects.toThrow(/newer than this program.*Upgrade Tandem/);
});

test("a migration that has changed since it ran is refused", async () => {
  await migrateDatabase(store.databaseUrl, addsTable);
  const edited = [...known, { hash: "edited", statements: [] }];
  await expect(migrateDatabase(store.databaseUrl, edited)).rejects.toThrow(/another build/);
});

test("a database from before the first release is refused", async () => {
  await rowsOf("drop schema tandem_ledger cascade");
  await expect(migrateDatabase(store.databaseUrl)).rejects.toThrow(/another build/);
});

test("nothing is migrated under a worker of the release before", async () => {
  await announceWorker(store.db, { id: "old", host: "gpu-box", runners: 1 });
  await migrateDatabase(store.databaseUrl);
  await expect(migrateDatabase(store.databaseUrl, addsTable)).rejects.toThrow(
    /using it on gpu-box/,
  );
  await retireWorker(store.db, "old");
  await migrateDatabase(store.databaseUrl, addsTable);
  expect(await applied()).toHaveLength(addsTable.length);
});

test("a worker does not join a lab whose schema is newer, whatever its version says", async () => {
  await ensureLab(store.db);
  await recordSetup(store.db, { version: "1", keyFingerprint: null, blobs: null, redis: null });
  await migrateDatabase(store.databaseUrl, addsTable);
  await expect(joinLab(store, "1")).rejects.toThrow(/schema is not this program's/);
});

test("a migration that fails leaves nothing, not even the one before it", async () => {
  const failing = [...addsTable, { hash: "last", statements: ["select 1 / 0"] }];
  await expect(migrateDatabase(store.databaseUrl, failing)).rejects.toThrow(/division by zero/);
  expect(await applied()).toHaveLength(known.length);
  expect(await rowsOf("select from pg_tables where tablename = 'later'")).toEqual([]);
});

test("a backup holds up a migration, but not a start that has none", async () => {
  const waiting = `select from pg_locks join pg_database on pg_database.oid = database
    where datname = current_database() and locktype = 'advisory' and not granted`;
  let migration: Promise<void> | undefined;
  await withConnection(store.databaseUrl, (session) =>
    inSnapshot(session, async () => {
      await migrateDatabase(store.databaseUrl);
      migration = migrateDatabase(store.databaseUrl, addsTable);
      await expect.poll(() => rowsOf(waiting), { timeout: 30_000 }).toHaveLength(1);
      expect(await applied()).toHaveLength(known.length);
    }),
  );
  await migration;
  expect(await applied()).toHaveLength(known.length + 1);
});
