import { sum } from "@tandem/core/common";
import { operations, shardSchema } from "@tandem/core/lab";
import * as reward from "@tandem/core/reward";
import { putLines } from "@tandem/db";
import { z } from "zod";
import { fanOut, type JobContext } from "./handler.ts";
import { gpusToAnswer } from "./support/gpus.ts";
import { readView, shardLots } from "./support/steps.ts";

const jobSchema = z.intersection(
  operations.verifyPlans.input,
  z.object({ shards: z.array(shardSchema) }),
);
const resultSchema = z.object({ plans: z.string(), counts: reward.planCountsSchema });

function addCounts(parts: readonly reward.PlanCounts[]): reward.PlanCounts {
  const total = (key: keyof reward.PlanCounts): number => sum(parts.map((part) => part[key]));
  return {
    steps: total("steps"),
    covered: total("covered"),
    written: total("written"),
    verified: total("verified"),
    distinct: total("distinct"),
  };
}

/** A trained planner writes from the observation alone, by sampling. */
async function writerOf(
  member: string,
  job: z.infer<typeof jobSchema>,
  { workbench }: JobContext,
): Promise<reward.PlanWriter> {
  const describer = reward.describers.get(member);
  if (describer) return describer;
  const planner = await workbench.planner(member);
  return (steps) =>
    planner.plan(
      steps.map(({ observation }) => observation),
      {
        count: job.samples,
        sampling: {
          temperature: job.temperature,
          seed: [job.seed, member, steps[0]?.step.episode].join(),
        },
      },
    );
}

export const verifyPlans = fanOut(
  { operation: "verifyPlans", job: jobSchema, result: resultSchema },
  {
    split: async (input, { store }) =>
      (await shardLots(store, input.data.selection)).map((shards) => ({ ...input, shards })),

    gpus: ({ planners, verifiers }, context) => gpusToAnswer(context, [...planners, ...verifiers]),

    async run(job, context) {
      const { store, workbench, progress } = context;
      const pools = {
        writers: await Promise.all(job.planners.map((member) => writerOf(member, job, context))),
        verifiers: await Promise.all(job.verifiers.map((member) => workbench.grounder(member))),
        quorum: job.quorum,
      };
      const parts: Awaited<ReturnType<typeof reward.verifyPlans>>[] = [];
      for await (const steps of readView(context, job.data, job.shards)) {
        progress(parts.length / job.shards.length);
        parts.push(await reward.verifyPlans(steps, pools));
      }
      return {
        plans: await putLines(
          store.blobs,
          parts.flatMap(({ kept }) => kept),
        ),
        counts: addCounts(parts.map(({ counts }) => counts)),
      };
    },

    merge: (_input, results) => ({
      plans: results.map(({ plans }) => plans),
      counts: addCounts(results.map(({ counts }) => counts)),
    }),
  },
);
