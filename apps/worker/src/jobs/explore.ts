import { CompactPlanner } from "@tandem/compact";
import { Random } from "@tandem/core/common";
import { operations } from "@tandem/core/experiments";
import {
  exploreTask,
  type Route,
  replay,
  routeToEpisode,
  routeToSteps,
  taskTallySchema,
  withFinish,
} from "@tandem/core/learning";
import { saveEpisode } from "@tandem/db";
import { z } from "zod";
import { fanOut, type JobContext } from "./handler.ts";
import { foundStepsSchema, saveFound, storeFound } from "./support/found-steps.ts";
import { onDisposableSites } from "./support/own-site.ts";

const jobSchema = z.intersection(
  operations.explore.input,
  z.object({ task: z.string(), steps: z.number(), wasSolved: z.boolean() }),
);
const resultSchema = foundStepsSchema.extend({ tally: taskTallySchema });

async function search(
  job: z.infer<typeof jobSchema>,
  { store, runner, progress, warn }: JobContext,
): ReturnType<typeof exploreTask> {
  const random = new Random("explore", job.seed, job.split, job.round, job.task);
  const model = job.planner === null ? undefined : await runner.compact(job.planner);
  return exploreTask(
    onDisposableSites(store.db, await runner.environment({ screenshots: false })),
    model && new CompactPlanner(model),
    { ...job, random, onProgress: progress, warn },
  );
}

/** Plays routes again, with screenshots. One that does not replay is left out. */
async function replayWithScreenshots(
  routes: readonly Route[],
  { runner, progress }: JobContext,
): Promise<Route[]> {
  const replayed: Route[] = [];
  for (const route of routes) {
    progress(1);
    const again = await replay(await runner.environment({ screenshots: true }), route);
    if (again) replayed.push(again);
  }
  return replayed;
}

export const explore = fanOut(
  { operation: "explore", job: jobSchema, result: resultSchema },
  {
    // The largest budgets go first, so that no runner is left with a long job at the end.
    split: (input) =>
      input.budgets
        .toSorted((a, b) => b.steps - a.steps)
        .map((budget) => ({ ...input, ...budget, budgets: [] })),

    tasks: async ({ task }) => [task],

    async run(job, context) {
      const { store, stageKey } = context;
      const { routes, tally } = await search(job, context);

      // In the round that first solves a task, one find always gets screenshots, for the run's page.
      const first = job.wasSolved ? [] : routes.slice(-1);
      const replayed = await replayWithScreenshots(job.screenshots ? routes : first, context);
      const shown = replayed.at(-1);
      if (shown) await saveEpisode(store, stageKey, routeToEpisode(shown));
      const kept = job.screenshots
        ? replayed
        : [...routes.slice(0, routes.length - replayed.length), ...replayed];
      const steps = (job.stopsByItself ? kept.map(withFinish) : kept).flatMap(routeToSteps);
      return { tally, ...(await storeFound(store, { task: tally.task, split: job.split }, steps)) };
    },

    async merge(input, results, { store }) {
      const dataset = await saveFound(store.db, "explore", results, input.dataset);
      return {
        dataset,
        tallies: results.map(({ tally, shard }) => ({ ...tally, episodes: shard.episodes })),
      };
    },
  },
);
