import { chunk, sum } from "@tandem/core/common";
import { PageError, SolvedAtStart } from "@tandem/core/environments";
import { operations } from "@tandem/core/experiments";
import { type GroupSummary, isFlat, rollOut } from "@tandem/core/learning";
import { putJson, traitsOf } from "@tandem/db";
import { fanOut } from "./handler.ts";
import { gpusToAnswer } from "./support/gpus.ts";
import { onDisposableSites } from "./support/own-site.ts";

/** Few, since the update waits for the last job. */
const GROUPS_A_JOB = 4;

export const rollout = fanOut(
  { operation: "rollout", job: operations.rollout.input, result: operations.rollout.output },
  {
    split: (input) => chunk(input.groups, GROUPS_A_JOB).map((groups) => ({ ...input, groups })),

    tasks: async ({ groups }) => [...new Set(groups.map(({ task }) => task))],

    gpus: ({ agent, critic }, context) => gpusToAnswer(context, [agent, critic?.model]),

    async run(job, { store, runner, progress, warn }) {
      const agent = await runner.agent(job.agent);
      const critic = job.critic && { ...job.critic, model: await runner.critic(job.critic.model) };
      const { looks } = await traitsOf(store.db, job.agent, job.critic && [job.critic.model]);
      const environment = onDisposableSites(
        store.db,
        await runner.environment({ screenshots: looks }),
      );

      const groups: GroupSummary[] = [];
      let steps = 0;
      for (const [index, { task, seed }] of job.groups.entries()) {
        const onEpisode = (played: number): void =>
          progress((index + played / job.groupSize) / job.groups.length);
        try {
          const group = await rollOut(agent, environment, {
            ...job,
            task,
            seed,
            critic,
            onEpisode,
          });
          const returns = group.trajectories.map((each) => each.return);
          const blob = await putJson(store.blobs, group);
          groups.push({ task, seed, returns, flat: isFlat(returns), blob });
          steps += sum(group.trajectories.map((each) => each.steps.length));
        } catch (error) {
          if (!(error instanceof PageError || error instanceof SolvedAtStart)) throw error;
          warn(`${task}: seed ${seed} was passed over. ${error.message}`);
        }
      }
      return { groups, steps };
    },

    merge: (_input, results) => ({
      groups: results.flatMap(({ groups }) => groups),
      steps: sum(results.map(({ steps }) => steps)),
    }),
  },
);
