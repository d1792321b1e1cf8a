import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { migrateDatabase } from "../migrate.ts";
import { openStore, type Store, type StoreOptions } from "../store.ts";

export type TestStore = Store & StoreOptions;

/** A fresh, migrated database and blob folder. `close` removes both. */
export async function createTestStore(): Promise<TestStore> {
  const serverUrl = process.env.TANDEM_TEST_POSTGRES;
  if (!serverUrl) throw new Error("Run tests from the repository's root, whose set-up they need");
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await execute(serverUrl, `create database ${name}`);

  const databaseUrl = new URL(name, serverUrl).href;
  await migrateDatabase(databaseUrl);
  const home = await mkdtemp(join(tmpdir(), "tandem-store-"));
  const store = openStore({ databaseUrl, home });
  return {
    ...store,
    databaseUrl,
    home,
    async close(): Promise<void> {
      await store.close();
      await execute(serverUrl, `drop database ${name} with (force)`);
      await rm(home, { recursive: true, force: true });
    },
  };
}

async function execute(serverUrl: string, statement: string): Promise<void> {
  const client = new pg.Client({ connectionString: serverUrl });
  await client.connect();
  try {
    await client.query(statement);
  } finally {
    await client.end();
  }
}
