import { playWithRetries } from "@tandem/core/agent";
import { chunk } from "@tandem/core/common";
import { type Aim, addAims, aimOfDecision, aimSchema } from "@tandem/core/endpoints";
import { operations } from "@tandem/core/lab";
import { liveProtocols } from "@tandem/core/scoring";
import { listOutcomes, saveEpisode } from "@tandem/db";
import { z } from "zod";
import { fanOut } from "./handler.ts";
import { warnOfChance } from "./support/aim.ts";
import { effortOf, timed, timingSchema } from "./support/effort.ts";
import { gpusToAnswer } from "./support/gpus.ts";
import { brokenAtStart } from "./support/own-site.ts";
import { looksAtPixels } from "./support/sight.ts";

const SEEDS_A_JOB = 25;

export const play = fanOut(
  {
    operation: "play",
    job: operations.play.input,
    result: z.object({ device: z.string(), aim: aimSchema, timing: timingSchema }),
  },
  {
    split: (input) =>
      input.tasks.flatMap((task) =>
        chunk(input.seeds, SEEDS_A_JOB).map((seeds) => ({ ...input, tasks: [task], seeds })),
      ),

    gpus: ({ agent }, context) => gpusToAnswer(context, [agent]),

    async run(
      { agent: spec, tasks, seeds, maxSteps, screenshots, retry },
      { store, stageKey, workbench, progress, warn },
    ) {
      const { agent, timing } = timed(await workbench.agent(spec));
      const environment = await workbench.environment({
        screenshots: screenshots || (await looksAtPixels(store.db, spec)),
      });
      const aims: (Aim | undefined)[] = [];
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
          aims.push(...episode.steps.map((step) => aimOfDecision(step, step.screen)));
        }
      }
      return { device: await workbench.device(spec.planner), aim: addAims(aims), timing };
    },

    async merge(_input, results, context) {
      const { store, stageKey } = context;
      await warnOfChance(context, results, "a control");
      return {
        outcomes: await listOutcomes(store.db, stageKey),
        devices: [...new Set(results.map(({ device }) => device))],
        effort: await effortOf(context, results, "step by step"),
      };
    },
  },
);
