import { InputError, Random, sum } from "@tandem/core/common";
import { type OutputOf, operations } from "@tandem/core/experiments";
import { isDisputed, onDisputedSteps, selfPlay as playAndJudge } from "@tandem/core/learning";
import { listWaitingExperimentIds, raiseReview } from "@tandem/db";
import { z } from "zod";
import { fanOut } from "./handler.ts";
import { gpusToAnswer } from "./support/gpus.ts";
import { openJudge, tasksOfJudge, writeLabels } from "./support/labels.ts";
import { readView, shardLotSchema, splitByShards } from "./support/steps.ts";

const jobSchema = z.intersection(operations.selfPlay.input, shardLotSchema);

/** A job sends the team only this many of its disagreements, at random: nobody settles thousands. */
const REVIEWS_A_JOB = 10;
/** This many failures without one label are no longer bad luck. */
const OUTAGE = 5;
const FAILURES_NAMED = 3;

const fewOf = (failures: readonly string[]): string[] =>
  [...new Set(failures)].slice(0, FAILURES_NAMED);

export const selfPlay = fanOut(
  { operation: "selfPlay", job: jobSchema, result: operations.selfPlay.output },
  {
    split: splitByShards,

    tasks: tasksOfJudge,

    gpus: ({ agent, critic, judge }, context) => gpusToAnswer(context, [agent, critic, judge]),

    async run(job, context) {
      const { store, stageKey, requestKey, runner, progress } = context;
      const panel = {
        ...job,
        agent: await runner.agent(job.agent),
        critic: job.critic === null ? undefined : await runner.critic(job.critic),
        judge: await openJudge(job.judge, context),
      };
      const parts: Awaited<ReturnType<typeof playAndJudge>>[] = [];
      for await (const steps of readView(context, job.data, job.shards)) {
        progress(parts.length / job.shards.length);
        parts.push(await playAndJudge(steps, panel));
      }

      const labelled = parts.flatMap((part) => part.labelled);
      const failures = parts.flatMap((part) => part.failures);
      // Thrown here, so that the outage is not stored and the run can resume once it is over.
      if (job.judge.kind === "endpoint" && labelled.length === 0 && failures.length >= OUTAGE) {
        throw InputError.at(
          "judge",
          `it failed on all ${failures.length} actions of a job: ${fewOf(failures).join("; ")}`,
        );
      }
      const labels = labelled.map(({ label }) => label);
      const disputed = labelled.filter(({ label }) => isDisputed(label));
      const [experimentId] = await listWaitingExperimentIds(store.db, stageKey);
      for (const review of new Random(requestKey).shuffled(disputed).slice(0, REVIEWS_A_JOB)) {
        await raiseReview(store, {
          ...review,
          datasetId: job.data.selection.dataset,
          experimentId,
        });
      }
      return {
        labels: await writeLabels(store.blobs, labels),
        disputed: await writeLabels(store.blobs, onDisputedSteps(labels)),
        counts: {
          labelled: labelled.length,
          disputed: disputed.length,
          unlabelled: failures.length,
        },
        failures: fewOf(failures),
      };
    },

    merge(_input, results) {
      const total = (key: keyof OutputOf<"selfPlay">["counts"]): number =>
        sum(results.map(({ counts }) => counts[key]));
      return {
        labels: results.flatMap(({ labels }) => labels),
        disputed: results.flatMap(({ disputed }) => disputed),
        counts: {
          labelled: total("labelled"),
          disputed: total("disputed"),
          unlabelled: total("unlabelled"),
        },
        failures: fewOf(results.flatMap(({ failures }) => failures)),
      };
    },
  },
);
