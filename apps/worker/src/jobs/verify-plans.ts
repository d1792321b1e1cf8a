import { sum } from "@tandem/core/common";
import { operations } from "@tandem/core/experiments";
import {
  describers,
  type PlanCounts,
  type PlanWriter,
  planCountsSchema,
  verifyPlans as verifyStepPlans,
} from "@tandem/core/learning";
import { putLines } from "@tandem/db";
import { z } from "zod";
import { fanOut, type JobContext } from "./handler.ts";
import { gpusToAnswer } from "./support/gpus.ts";
import { readView, shardLotSchema, splitByShards } from "./support/steps.ts";

const jobSchema = z.intersection(operations.verifyPlans.input, shardLotSchema);
const resultSchema = z.object({ plans: z.string(), counts: planCountsSchema });

function addCounts(parts: readonly PlanCounts[]): PlanCounts {
  const total = (key: keyof PlanCounts): number => sum(parts.map((part) => part[key]));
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
  { runner }: JobContext,
): Promise<PlanWriter> {
  const describer = describers.get(member);
  if (describer) return describer;
  const planner = await runner.planner(member);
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
    split: splitByShards,

    gpus: ({ planners, verifiers }, context) => gpusToAnswer(context, [...planners, ...verifiers]),

    async run(job, context) {
      const { store, runner, progress } = context;
      const pools = {
        writers: await Promise.all(job.planners.map((member) => writerOf(member, job, context))),
        verifiers: await Promise.all(job.verifiers.map((member) => runner.grounder(member))),
        quorum: job.quorum,
      };
      const parts: Awaited<ReturnType<typeof verifyStepPlans>>[] = [];
      for await (const steps of readView(context, job.data, job.shards)) {
        progress(parts.length / job.shards.length);
        parts.push(await verifyStepPlans(steps, pools));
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
