import { playWithRetries } from "@tandem/core/agent";
import { chunk } from "@tandem/core/common";
import { operations } from "@tandem/core/lab";
import { liveProtocols } from "@tandem/core/scoring";
import { listOutcomes, saveEpisode } from "@tandem/db";
import { z } from "zod";
import { fanOut } from "./handler.ts";
import { brokenAtStart } from "./support/own-site.ts";

const SEEDS_A_JOB = 25;

export const play = fanOut(
  { operation: "play", job: operations.play.input, result: z.object({ device: z.string() }) },
  {
    split: (input) =>
      input.tasks.flatMap((task) =>
        chunk(input.seeds, SEEDS_A_JOB).map((seeds) => ({ ...input, tasks: [task], seeds })),
      ),

    async run(
      { agent: spec, tasks, seeds, maxSteps, screenshots, retry },
      { store, stageKey, workbench, progress, warn },
    ) {
      const agent = await workbench.agent(spec);
      const environment = await workbench.environment({ screenshots });
      const { attempts = 1, reflect = false, protocol = "miniwob" } = retry ?? {};
      const retrying = { attempts, reflect, succeeded: liveProtocols[protocol].succeeds };
      for (const task of tasks) {
        // An earlier attempt at this job may have stored some of its episodes.
        const stored = new Set(
          (await listOutcomes(store.db, stageKey, task)).map(({ seed }) => seed),
        );
        for (const [index, seed] of seeds.entries()) {
          progress(index / seeds.length);
          if (stored.has(seed)) continue;
          const assignment = { task, seed, maxSteps };
          const episode = await playWithRetries(agent, environment, assignment, retrying).catch(
            (error: unknown) => brokenAtStart(assignment, error),
          );
          if (episode.failure) warn(`${task}: seed ${seed} ended early. ${episode.failure}.`);
          await saveEpisode(store, stageKey, episode);
        }
      }
      return { device: await workbench.device(spec.planner) };
    },

    merge: async (_input, results, { store, stageKey }) => ({
      outcomes: await listOutcomes(store.db, stageKey),
      devices: [...new Set(results.map(({ device }) => device))],
    }),
  },
);
