import { expect, onTestFinished, test } from "vitest";
import { knownMigrations } from "../../maintenance/migrations.ts";
import { migrateDatabase } from "../../migrate.ts";
import { createTestStore } from "../../testing/index.ts";
import { listSites } from "./sites.ts";

test("a site of 0.1.0 holds writes, unless it is disposable", async () => {
  const { db, databaseUrl, close } = await createTestStore();
  onTestFinished(close);
  await db.execute("drop schema public, tandem_ledger, bullmq cascade; create schema public");
  await migrateDatabase(databaseUrl, knownMigrations().slice(0, 1));
  await db.execute(`
    insert into sites (name, origins, disposable, created_at) values
      ('live', '["https://live.example"]', false, '2026-01-01'),
      ('scratch', '["https://scratch.example"]', true, '2026-01-02')`);
  await migrateDatabase(databaseUrl);

  const lists = { forbidden: { controls: [], urls: [] }, readOnlyUrls: [] };
  expect(await listSites(db)).toMatchObject([
    { name: "live", origins: ["https://live.example"], approval: "writes", ...lists },
    { name: "scratch", approval: "none", ...lists },
  ]);
});
