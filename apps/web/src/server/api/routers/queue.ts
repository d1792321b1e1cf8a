import { sum } from "@tandem/core/common";
import { listJobLots, listLiveWorkers, listUnfinishedRuns } from "@tandem/db";
import { z } from "zod";
import { isInHand, loadOf, whyWaiting } from "../../queue/waiting.ts";
import { moment } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const workerSchema = z.object({
  id: z.string(),
  host: z.string(),
  runners: z.int().describe("How many jobs it runs at once, besides those on GPUs."),
  gpus: z.array(z.object({ name: z.string(), mebibytes: z.number().nullable() })),
  busy: z.object({ runners: z.int(), gpus: z.int() }),
  seenAt: moment,
});

const runSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  recipe: z.string(),
  createdAt: moment,
  stage: z.string().nullable(),
  runningJobs: z.int(),
  waitingJobs: z.int(),
  waitingBecause: z.string().nullable(),
});

export const queueRouter = router({
  get: route("read", "GET", "/queue", "List the workers, and each unfinished run with why it waits")
    .output(z.object({ workers: z.array(workerSchema), runs: z.array(runSchema) }))
    .query(async ({ ctx: { db } }) => {
      const [workers, runs, lots] = await Promise.all([
        listLiveWorkers(db),
        listUnfinishedRuns(db),
        listJobLots(db),
      ]);
      const state = { workers, runs, lots };
      return {
        workers: workers
          .map((worker) => ({ ...worker, busy: loadOf(state, worker.id) }))
          .sort((a, b) => a.host.localeCompare(b.host) || a.id.localeCompare(b.id)),
        runs: runs.map((run) => {
          const own = lots.filter(({ experimentId }) => experimentId === run.id);
          const countOf = (inHand: boolean): number =>
            sum(own.filter((lot) => isInHand(state, lot) === inHand).map(({ count }) => count));
          return {
            ...run,
            stage: own[0]?.title ?? null,
            runningJobs: countOf(true),
            waitingJobs: countOf(false),
            waitingBecause: whyWaiting(state, run),
          };
        }),
      };
    }),
});
