import { isReference } from "@tandem/core/agents";
import { chunk, groupBy } from "@tandem/core/common";
import { FIRST_VALIDATION_SEED, FULL_REWARD } from "@tandem/core/environments";
import {
  addStatistics,
  datasetStatisticsSchema,
  operations,
  shardSchema,
  statisticsOf,
} from "@tandem/core/experiments";
import { demonstratedSteps } from "@tandem/core/learning";
import {
  listOutcomes,
  readRewardedEpisodes,
  saveDataset,
  saveSolutionPlayer,
  writeShard,
} from "@tandem/db";
import { z } from "zod";
import { fanOut } from "./handler.ts";
import { play } from "./play.ts";
import { missingEpisodes } from "./support/missing-episodes.ts";

const SEEDS_A_JOB = 25;

const jobSchema = z.intersection(operations.teach.input, z.object({ split: z.string() }));
const resultSchema = z.object({
  split: z.string(),
  tasks: z.array(z.string()),
  shard: shardSchema,
  statistics: datasetStatisticsSchema,
});

export const teach = fanOut(
  { operation: "teach", job: jobSchema, result: resultSchema },
  {
    async split(input, { store }) {
      if (isReference(input.agent)) await saveSolutionPlayer(store.db);
      const splits = groupBy(input.seeds, (seed) =>
        seed < FIRST_VALIDATION_SEED ? "train" : "validation",
      );
      return input.tasks.flatMap((task) =>
        [...splits].flatMap(([split, all]) =>
          chunk(all, SEEDS_A_JOB).map((seeds) => ({ ...input, tasks: [task], seeds, split })),
        ),
      );
    },

    tasks: play.tasks,
    gpus: play.gpus,
    lacks: missingEpisodes,

    async run(job, context) {
      const { store, stageKey } = context;
      const { split, tasks } = job;
      await play.run(job, context);
      const episodes = await readRewardedEpisodes(store, stageKey, job, FULL_REWARD);
      const steps = episodes.flatMap(demonstratedSteps).map((step) => ({ ...step, split }));
      return {
        split,
        tasks,
        shard: await writeShard(store.blobs, steps),
        statistics: statisticsOf(steps),
      };
    },

    async merge(_input, results, { store: { db }, stageKey }) {
      const outcomes = await listOutcomes(db, stageKey);
      const found = results.filter(({ shard }) => shard.steps > 0);
      const splits = groupBy(found, ({ split }) => split);
      if (!splits.has("train")) return { dataset: null, outcomes };
      const bySplit = <Value>(summarise: (parts: typeof found) => Value): Record<string, Value> =>
        Object.fromEntries([...splits].map(([split, parts]) => [split, summarise(parts)]));
      const dataset = await saveDataset(db, {
        manifest: { splits: bySplit((parts) => parts.map(({ shard }) => shard)) },
        statistics: bySplit((parts) => addStatistics(parts.map(({ statistics }) => statistics))),
        origin: "teach",
        protocol: "tandem",
        tasks: [...new Set(found.flatMap(({ tasks }) => tasks))].sort(),
        warnings: [],
      });
      return { dataset, outcomes };
    },
  },
);
