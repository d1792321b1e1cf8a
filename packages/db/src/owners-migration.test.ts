import { scoreOutcomes } from "@tandem/core/scoring";
import { sql } from "drizzle-orm";
import { afterAll, expect, test } from "vitest";
import { putJson } from "./blobs.ts";
import { knownMigrations } from "./maintenance/migrations.ts";
import { migrateDatabase } from "./migrate.ts";
import { findAgent } from "./queries/agents/agents.ts";
import { checkEntryName } from "./queries/boards/entry-names.ts";
import { findLeaderboard } from "./queries/boards/leaderboards.ts";
import { findDataset } from "./queries/datasets/datasets.ts";
import { createTestStore } from "./testing/index.ts";

const store = await createTestStore();
afterAll(() => store.close());
const { db } = store;
const run = async (query: string) => (await db.execute(sql.raw(query))).rows;

const uuid = (number: number) => `00000000-0000-4000-8000-${String(number).padStart(12, "0")}`;
const day = (number: number) => `'2025-01-${String(number).padStart(2, "0")}'`;
const [ann, bob] = [uuid(1), uuid(2)];

await run("drop schema public, tandem_ledger, bullmq cascade; create schema public");
await migrateDatabase(store.databaseUrl, knownMigrations().slice(0, 1));
await run(`
  insert into users (id, email, name, role, created_at) values
    ('${ann}', 'ann', 'Ann', 'member', ${day(1)}), ('${bob}', 'bob', 'Bob', 'member', ${day(1)});
  insert into tokens (name, secret_hash, user_id, created_at, last_used_at) values
    ('ci', 'a', '${ann}', ${day(1)}, ${day(20)}), ('ci', 'b', '${bob}', ${day(10)}, ${day(20)}),
    ('script', 'c', null, ${day(1)}, ${day(20)});
  insert into datasets (id, manifest, statistics, origin, protocol, tasks, warnings)
    select id, '{}', '{}', 'tandem', 'tandem', '[]', '[]' from unnest('{old,new}'::text[]) id;
  insert into dataset_names values
    ('first', 'old', ${day(1)}), ('shop', 'old', ${day(2)}), ('shop', 'new', ${day(3)});
  insert into models (id, role, backend, exposure) values ('m', 'planner', 'compact', '{}');
  insert into agents (name, version, planner_id, avoid_repeats, created_at) values
    ('agent', 1, 'm', true, ${day(2)}), ('agent', 2, 'm', true, ${day(1)});
  insert into entries (name, suite, protocol, declared, owner, submitted_by) values
    ('a', '{}', 'miniwob', '{}', '${ann}', 'ci'), ('b', '{}', 'miniwob', '{}', 'lab', 'script');
  insert into reviews (id, dataset_id, label, observation, settled_as, settled_by, settled_at)
    values ('case', 'old', '{}', '', true, 'Bob', ${day(2)})`);

const score = scoreOutcomes("miniwob", [{ task: "task", seed: 1, reward: 1 }]);
const blob = await putJson(store.blobs, score);
const board = { kind: "dataset", dataset: "old", split: "all", protocol: "tandem", level: "high" };
for (const [date, sender, entrant, predictions, key] of [
  [2, "ci", "early", "p1", "A"],
  [3, "Ann", "model", "p2", "A"],
  [4, "Ann", "model", "p3", "B"],
  // Bob scores Ann's older result again.
  [5, "Bob", "model", "p2", "B"],
  [6, "script", "scripted", "p4", "A"],
  // By now both have a token called ci.
  [11, "ci", "late", "p5", "A"],
] as const) {
  await run(`
    insert into experiments (id, name, recipe, settings, inputs, status, stage_count, submitted_by, created_at)
      values ('${uuid(date)}', '${entrant}', 'score', '{}', '{}', 'succeeded', 1, '${sender}', ${day(date)});
    insert into results (id, board_key, board, entrant, experiment_id, headline, metrics, breakdowns,
        warnings, score, predictions, declared, created_at)
      values ('${date}', '${key}', '${JSON.stringify(board)}', '${entrant}', '${uuid(date)}', 'successRate',
        '${JSON.stringify(score.metrics)}', '{}', '[]', '${blob}', '${predictions}', '{}', ${day(date)})`);
}
await migrateDatabase(store.databaseUrl);

test("work of 0.1.0 gets its owner where only one person can have done it", async () => {
  const ownersIn = async (rows: string) =>
    (await run(`select owner from ${rows}`)).map((row) => row.owner);
  expect(await ownersIn("results order by created_at")).toEqual([
    ann,
    ann,
    ann,
    ann,
    "lab:script",
    "unknown:ci",
  ]);
  expect(await ownersIn("entries order by name")).toEqual([ann, "lab:script"]);
  expect(await ownersIn("reviews")).toEqual([bob]);
});

test("a stored name is its owner's, and one of unknown owner is open to its label alone", async () => {
  const check = (name: string, owner: string, label: string) =>
    checkEntryName(db, { name, dataset: "old" }, { owner, name: label });
  await expect(check("early", bob, "ci")).rejects.toThrow('Ann (as "ci") submits as "early"');
  expect(await check("early", ann, "laptop")).toContain("You have already submitted");
  expect(await check("late", bob, "ci")).toBeNull();
  await expect(check("late", bob, "Bob")).rejects.toThrow('ci submits as "late"');
});

test("an entry that another's scoring displaced is back, under the title that its board had", async () => {
  expect(await findLeaderboard(store, "B")).toMatchObject({
    datasetName: "shop",
    entries: [{ id: "4" }],
  });
});

test("every name means what it meant", async () => {
  const datasets = await Promise.all(
    ["shop", "shop@1", "shop@2", "first"].map((name) => findDataset(db, name)),
  );
  expect(datasets.map((dataset) => dataset?.id)).toEqual(["new", "old", "new", "old"]);
  expect((await findAgent(db, "agent"))?.version).toBe(2);
});
