import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { knownMigrations } from "./maintenance/migrations.ts";
import { migrateDatabase } from "./migrate.ts";
import { createTestStore } from "./testing/index.ts";

const figure = (n: number, sample = {}) => ({ value: 0.5, low: 0.1, high: 0.9, n, ...sample });
const over = (count: number, drawn: string, unit = "episode") => ({
  unit,
  resampled: { unit: drawn, count },
});

test("figures of 0.1.0 get their right n, and what they resampled, where that can be derived", async () => {
  const { db, databaseUrl, close } = await createTestStore();
  onTestFinished(close);
  await db.execute("drop schema public, tandem_ledger, bullmq cascade; create schema public");
  await migrateDatabase(databaseUrl, knownMigrations().slice(0, 1));
  async function store(id: string, metrics: object, breakdowns: object, counts?: object) {
    await db.execute(sql`
      with run as (
        insert into experiments (name, recipe, settings, inputs, stage_count, submitted_by, metrics)
        values (${id}, 'evaluate', '{}', '{}', 1, 'me', ${JSON.stringify(metrics)}) returning id, metrics)
      insert into results (id, board_key, board, entrant, experiment_id, headline, metrics, breakdowns,
        counts, warnings, score, declared, gap_to)
      select ${id}, 'b', '{}', 'a', id, 'h', metrics, ${JSON.stringify(breakdowns)},
        ${counts ? JSON.stringify(counts) : null}, '[]', 's', '{}', 'other' from run`);
  }
  const offline = {
    stepSuccess: figure(12),
    elementAccuracy: figure(9),
    episodeSuccess: figure(12),
  };
  const rows = { split: { test: offline }, app: { "a\0": { episodeSuccess: figure(8) } } };
  const seeds = { successRate: figure(5) };
  await store("dataset", offline, rows, { steps: 12, episodes: 3 });
  await store("one task", seeds, { task: { a: seeds } });
  await store("two tasks", { successRate: figure(10) }, { task: { a: seeds, b: seeds } });
  await migrateDatabase(databaseUrl);

  const stored = await db.execute(`
    select results.metrics, breakdowns, gap_to, experiments.metrics as of_run
    from results join experiments on experiments.id = experiment_id order by results.id`);
  const row = (metrics: object, breakdowns: object) => ({
    metrics,
    breakdowns,
    gap_to: null,
    of_run: metrics,
  });
  const mended = {
    stepSuccess: figure(12, over(3, "episode", "step")),
    elementAccuracy: figure(9),
    episodeSuccess: figure(3, over(3, "episode")),
  };
  const task = { successRate: figure(5, over(5, "episode")) };
  expect(stored.rows).toEqual([
    row(mended, {
      split: { test: mended },
      app: { "a\0": { episodeSuccess: figure(8, { unit: "step" }) } },
    }),
    row(task, { task: { a: task } }),
    row({ successRate: figure(10, over(2, "task")) }, { task: { a: task, b: task } }),
  ]);
  // The first metric is a run's headline.
  expect(Object.keys(stored.rows[0].of_run)).toEqual(Object.keys(offline));
});
