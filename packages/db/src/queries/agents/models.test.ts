import { compactTraits } from "@tandem/core/agents";
import { defaultPrompt, promptedTraits } from "@tandem/core/llm";
import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { knownMigrations } from "../../maintenance/migrations.ts";
import { migrateDatabase } from "../../migrate.ts";
import { createTestStore } from "../../testing/index.ts";
import { getModel } from "./models.ts";

test("a model of 0.1.0 gets the traits that it would be stored with today", async () => {
  const { db, databaseUrl, close } = await createTestStore();
  onTestFinished(close);
  await db.execute("drop schema public, tandem_ledger, bullmq cascade; create schema public");
  await migrateDatabase(databaseUrl, knownMigrations().slice(0, 1));

  const system = '\0 \ud800 \\u0000 "points":true';
  const prompted = (backend, training, choices) => {
    const prompt = defaultPrompt("planner", { system, ...choices });
    return { backend, source: { prompt }, ...promptedTraits(prompt, training) };
  };
  const expected = [
    { backend: "compact", source: null, ...compactTraits },
    prompted("endpoint", "none", { points: true }),
    prompted("endpoint", "none", { points: false, screenshot: "none" }),
    prompted("vlm", "lora", { points: true, screenshot: "plain" }),
    prompted("vlm", "lora", { points: false }),
  ];
  for (const [id, { backend, needs, source }] of expected.entries()) {
    await db.execute(sql`
      insert into models (id, role, backend, needs, source, exposure)
      values (${id}, 'planner', ${backend}, ${JSON.stringify(needs)}, ${JSON.stringify(source)}, '{}')`);
  }
  await migrateDatabase(databaseUrl);

  const stored = await Promise.all(expected.map((_, id) => getModel(db, String(id))));
  expect(stored).toMatchObject(expected);
});
