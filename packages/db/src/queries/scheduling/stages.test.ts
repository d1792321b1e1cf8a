import { expect, onTestFinished, test } from "vitest";
import { knownMigrations } from "../../maintenance/migrations.ts";
import { migrateDatabase } from "../../migrate.ts";
import { createTestStore } from "../../testing/index.ts";

const id = (number) => `00000000-0000-4000-8000-00000000000${number}`;

test("results that 0.1.0 scored from short stages stay and stop ranking, and its pauses are counted", async () => {
  const { db, databaseUrl, close } = await createTestStore();
  onTestFinished(close);
  await db.execute("drop schema public, tandem_ledger, bullmq cascade; create schema public");
  await migrateDatabase(databaseUrl, knownMigrations().slice(0, 1));
  const input = JSON.stringify({
    agent: { planner: "m", rule: "\0 \\u0000" },
    tasks: ["a", "b"],
    seeds: [1, 2, 3],
  });
  await db.execute(`
    insert into models (id, role, backend, exposure) values ('m', 'planner', 'compact', '{}');
    insert into agents (id, name, version, planner_id, avoid_repeats) values ('${id(0)}', 'a', 1, 'm', true)`);
  for (const played of [2, 6]) {
    const output = JSON.stringify({ outcomes: Array(played).fill({}) });
    await db.execute(`
      insert into experiments (id, name, recipe, settings, inputs, stage_count, submitted_by, started_at)
        values ('${id(played)}', 'run', 'evaluate', '{}', '{}', 1, 'ann', to_timestamp(0));
      insert into stages (key, operation, input, output, finished_at) values ('${played}', 'play', '${input}', '${output}', now());
      insert into experiment_stages (experiment_id, position, stage_key, title, reused) values ('${id(played)}', 0, '${played}', 'Evaluate', false);
      insert into results (id, board_key, board, entrant, agent_id, experiment_id, headline, metrics, breakdowns, warnings, score, declared)
        values ('${played}', 'b', '{}', 'a', '${id(0)}', '${id(played)}', 'successRate', '{"successRate": {"n": ${played}}}', '{}', '[]', 's', '{}')`);
  }
  await db.execute(`insert into logs (experiment_id, level, message, created_at) values
    ('${id(6)}', 'info', 'Cancelled', to_timestamp(10)), ('${id(6)}', 'info', 'Resumed', to_timestamp(110)),
    ('${id(6)}', 'error', 'It broke', to_timestamp(120)), ('${id(6)}', 'info', 'Resumed', to_timestamp(125))`);
  await migrateDatabase(databaseUrl);

  const rows = async (query) => (await db.execute(query)).rows;
  expect(await rows("select unranked_because from results order by id")).toEqual([
    { unranked_because: "Only 2 of its 6 episodes were scored. Run it again." },
    { unranked_because: null },
  ]);
  expect(await rows("select experiment_id from logs where level = 'warning'")).toEqual([
    { experiment_id: id(2) },
  ]);
  expect(await rows("select paused_seconds from experiments order by id")).toEqual([
    { paused_seconds: 0 },
    { paused_seconds: 105 },
  ]);
  expect(await rows("select from stages where finished_at is not null")).toHaveLength(2);
});
