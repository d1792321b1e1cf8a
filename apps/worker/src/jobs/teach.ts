import { isReference } from "@tandem/core/agents";
import { at, chunk, groupBy } from "@tandem/core/common";
import { FULL_REWARD, splitOfSeed } from "@tandem/core/environments";
import { operations } from "@tandem/core/experiments";
import { demonstratedSteps } from "@tandem/core/learning";
import { listOutcomes, readRewardedEpisodes, saveSolutionPlayer } from "@tandem/db";
import { z } from "zod";
import { fanOut } from "./handler.ts";
import { play } from "./play.ts";
import { foundStepsSchema, saveFound, storeFound } from "./support/found-steps.ts";
import { missingEpisodes } from "./support/missing-episodes.ts";

const SEEDS_A_JOB = 25;

const jobSchema = z.intersection(operations.teach.input, z.object({ split: z.string() }));

export const teach = fanOut(
  { operation: "teach", job: jobSchema, result: foundStepsSchema },
  {
    async split(input, { store }) {
      if (isReference(input.agent)) await saveSolutionPlayer(store.db);
      const splits = groupBy(input.seeds, splitOfSeed);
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
      await play.run(job, context);
      const episodes = await readRewardedEpisodes(store, stageKey, job, FULL_REWARD);
      const origin = { task: at(job.tasks, 0), split: job.split };
      return storeFound(store, origin, episodes.flatMap(demonstratedSteps));
    },

    async merge({ dataset: earlier }, results, { store: { db }, stageKey }) {
      const outcomes = await listOutcomes(db, stageKey);
      const found = results.filter(({ shard }) => shard.steps > 0);
      if (!earlier && !found.some(({ split }) => split === "train"))
        return { dataset: null, outcomes };
      return { dataset: await saveFound(db, "teach", found, earlier), outcomes };
    },
  },
);
