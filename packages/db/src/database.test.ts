import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { isConnectionError } from "./connection-error.ts";
import { openPool } from "./database.ts";
import { createTestStore } from "./testing/index.ts";

test("transactions that lose their connection fail as outages, and give their places back", async () => {
  const store = await createTestStore();
  const { db, pool } = openPool(store.databaseUrl);
  onTestFinished(() => pool.end().then(() => store.close()));
  const failure = (work) => db.transaction(work).catch((error) => error);

  const midway = await failure((inner) =>
    inner.execute(sql`select pg_terminate_backend(pg_backend_pid())`),
  );
  pool.once("acquire", (client) => client.connection.stream.destroy());
  const atBegin = await failure(async () => undefined);

  expect([midway, atBegin].map(isConnectionError)).toEqual([true, true]);
  expect(pool.totalCount - pool.idleCount).toBe(0);
  expect(isConnectionError(await failure((inner) => inner.execute(sql`select 1 / 0`)))).toBe(false);
});

test("another server's refusal is not taken for an outage of the database", () => {
  const refusal = Object.assign(new Error("refused"), { code: "ECONNREFUSED" });
  expect(isConnectionError(new Error("cannot download", { cause: refusal }))).toBe(false);
});
