import { DailyCapError } from "@tandem/core/llm";
import { expect, onTestFinished, test } from "vitest";
import { knownMigrations } from "../../maintenance/migrations.ts";
import { migrateDatabase } from "../../migrate.ts";
import { createTestStore } from "../../testing/index.ts";
import { CALLS_KEPT, listCalls, logCall } from "./calls.ts";
import { getEndpoint } from "./endpoints.ts";
import { listSpending, requireRoomToday } from "./spending.ts";

const ID = "00000000-0000-4000-8000-000000000001";

test("an endpoint of 0.1.0 gets the default cap, and keeps what its runs have spent", async () => {
  const { db, databaseUrl, close } = await createTestStore();
  onTestFinished(close);
  await db.execute("drop schema public, tandem_ledger, bullmq cascade; create schema public");
  await migrateDatabase(databaseUrl, knownMigrations().slice(0, 1));
  await db.execute(`
    insert into models (id, name, role, backend, exposure) values
      ('first', 'paid', 'planner', 'endpoint', '{}'), ('second', 'paid', 'planner', 'endpoint', '{}');
    insert into endpoints (id, name, url, limits, prices, model_id)
      values ('${ID}', 'paid', 'http://models.invalid', '{}', '{"input": 1, "output": 2}', 'second');
    insert into stages (key, operation, input, created_at) values
      ('a', 'predict', '{}', now()), ('b', 'play', '{}', now()),
      ('c', 'testEndpoint', '{}', now() - interval '2 days');
    insert into usage (stage_key, model_id, calls, failures, dollars) values
      ('a', 'first', 3, 1, 15), ('b', 'second', 4, 0, 6), ('c', 'second', 12, 0, 0.5)`);
  await migrateDatabase(databaseUrl);

  const endpoint = await getEndpoint(db, ID);
  expect(endpoint).toMatchObject({ prices: { input: 1, output: 2 }, dailyCap: 20 });
  expect(await listSpending(db, ID, 30)).toMatchObject([
    { source: "run", calls: 7, unanswered: 1, dollars: 21 },
    { source: "test", calls: 12, dollars: 0.5 },
  ]);
  await expect(requireRoomToday(db, endpoint)).rejects.toThrow(DailyCapError);

  // Its list of calls starts empty, and keeps the newest.
  await db.execute(`insert into calls (endpoint_id, source)
    select '${ID}', 'run' from generate_series(1, ${CALLS_KEPT})`);
  await logCall(db, { endpoint, spender: { source: "act" } }, { seconds: 1, failure: "503" });
  const { items } = await listCalls(db, ID, { limit: 2 * CALLS_KEPT });
  expect([items.length, items[0].failure, items[0].dollars]).toEqual([CALLS_KEPT, "503", null]);
});
