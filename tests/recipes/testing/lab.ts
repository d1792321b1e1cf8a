import { isFinished } from "@tandem/core/experiments";
import { findExperiment, labAuthor, submitExperiment } from "@tandem/db";
import { createTestStore } from "@tandem/db/testing";
import pino from "pino";
import { vi } from "vitest";
import { readConfig } from "../../../apps/worker/src/config.ts";
import { startWorker } from "../../../apps/worker/src/worker.ts";

export const eventually = (check) => vi.waitUntil(check, { timeout: 170_000, interval: 100 });

/** A real database, queue and worker, without the web app. */
export async function openTestLab(environment = {}) {
  const store = await createTestStore();
  const config = readConfig({
    ...process.env,
    ...environment,
    DATABASE_URL: store.databaseUrl,
    TANDEM_HOME: store.home,
  });
  const start = () => startWorker(config, pino({ level: "silent" }));
  let worker = await start();
  const lab = {
    store,
    config,
    submit: async (document, member = "test") =>
      (await submitExperiment(store, document, labAuthor(member))).id,
    ending: (id) =>
      eventually(async () => {
        const experiment = await findExperiment(store.db, id);
        return isFinished(experiment.status) && experiment;
      }),
    run: async (document) => lab.ending(await lab.submit(document)),
    rows: async (query) => (await store.db.execute(query)).rows,
    stopWorker: () => worker.stop(),
    async startWorker() {
      worker = await start();
    },
    async close() {
      await worker.stop();
      await store.close();
    },
  };
  return lab;
}
