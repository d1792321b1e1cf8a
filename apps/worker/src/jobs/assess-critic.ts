import { operations } from "@tandem/core/experiments";
import { type AssessedLabel, assess, joinLabels } from "@tandem/core/learning";
import { putJson } from "@tandem/db";
import { z } from "zod";
import { fanOut } from "./handler.ts";
import { gpusToAnswer } from "./support/gpus.ts";
import { openJudge, readLabels, tasksOfJudge } from "./support/labels.ts";
import { readView, shardLotSchema, splitByShards } from "./support/steps.ts";

const jobSchema = z.intersection(operations.assessCritic.input, shardLotSchema);

export const assessCritic = fanOut(
  { operation: "assessCritic", job: jobSchema, result: z.string() },
  {
    split: splitByShards,

    tasks: tasksOfJudge,

    gpus: ({ critic, judge }, context) => gpusToAnswer(context, [critic, judge]),

    async run(job, context) {
      const { store, runner, progress } = context;
      const labels = await readLabels(store.blobs, job.labels);
      const panel = {
        critic: await runner.critic(job.critic),
        judge: job.judge ? await openJudge(job.judge, context) : undefined,
        rules: job.rules,
      };
      const findings: AssessedLabel[][] = [];
      for await (const steps of readView(context, job.data, job.shards)) {
        progress(findings.length / job.shards.length);
        findings.push(await assess(joinLabels(steps, labels), panel));
      }
      return putJson(store.blobs, findings.flat());
    },

    merge: (_input, findings) => ({ findings }),
  },
);
