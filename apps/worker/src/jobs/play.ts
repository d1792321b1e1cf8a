import { playEpisode, playWithRetries } from "@tandem/core/agents";
import { chunk } from "@tandem/core/common";
import { liveProtocols } from "@tandem/core/environments";
import { operations } from "@tandem/core/experiments";
import { addHitCounts, hitCountsOf } from "@tandem/core/llm";
import { listOutcomes, listTallies, saveEpisode, traitsOf } from "@tandem/db";
import { z } from "zod";
import { fanOut } from "./handler.ts";
import { warnOfChance } from "./support/chance-warning.ts";
import { effortOf, timed } from "./support/effort.ts";
import { gpusToAnswer } from "./support/gpus.ts";
import { missingEpisodes } from "./support/missing-episodes.ts";
import { brokenAtStart, onDisposableSites } from "./support/own-site.ts";

const SEEDS_A_JOB = 25;

export const play = fanOut(
  {
    operation: "play",
    job: operations.play.input,
    result: z.object({ device: z.string() }),
  },
  {
    split: (input) =>
      input.tasks.flatMap((task) =>
        chunk(input.seeds, SEEDS_A_JOB).map((seeds) => ({ ...input, tasks: [task], seeds })),
      ),

    tasks: async ({ tasks }) => tasks,

    gpus: ({ agent }, context) => gpusToAnswer(context, [agent]),

    async run(
      {
        agent: spec,
        tasks,
        seeds,
        maxSteps,
        screenshots,
        stopsByItself,
        retry,
        wordings,
        withoutVeto,
        persists,
      },
      { store, stageKey, runner, progress, warn, yieldIfAsked },
    ) {
      const untimed = await runner.agent(spec);
      const { looks, finishes } = await traitsOf(store.db, spec);
      const opened = await runner.environment({ screenshots: screenshots || looks });
      const environment = persists ? onDisposableSites(store.db, opened) : opened;
      const protocol = stopsByItself ? "final-state" : "checker";
      if (stopsByItself && !finishes)
        warn("This agent never learned to finish, so each episode runs to its step limit.");
      const retrying = retry && { ...retry, succeeded: liveProtocols[retry.protocol].succeeds };
      for (const task of tasks) {
        // An earlier attempt at this job may have stored some of its episodes.
        const stored = new Set(
          (await listOutcomes(store.db, stageKey, task)).map(({ seed }) => seed),
        );
        for (const [index, seed] of seeds.entries()) {
          if (stored.has(seed)) continue;
          progress(index / seeds.length);
          const assignment = {
            task,
            seed,
            maxSteps,
            wordings,
            protocol,
            withoutVeto,
            persists,
          } as const;
          const { agent, timing } = timed(untimed);
          const playing = retrying
            ? playWithRetries(agent, environment, assignment, retrying)
            : playEpisode(agent, environment, assignment);
          const episode = await playing.catch((error: unknown) => brokenAtStart(assignment, error));
          if (episode.failure) warn(`${task}: seed ${seed} ended early. ${episode.failure}.`);
          const aim = addHitCounts(episode.steps.map((step) => hitCountsOf(step, step.screen)));
          await saveEpisode(store, stageKey, episode, { timing, aim });
          if (index < seeds.length - 1) yieldIfAsked();
        }
      }
      return { device: await runner.device(spec.planner) };
    },

    async merge(_input, results, context) {
      const { store, stageKey } = context;
      const tallies = await listTallies(store.db, stageKey);
      await warnOfChance(context, tallies, "a control");
      return {
        outcomes: await listOutcomes(store.db, stageKey),
        devices: [...new Set(results.map(({ device }) => device))],
        effort: await effortOf(context, tallies, "step by step"),
      };
    },

    lacks: missingEpisodes,
  },
);
