import { decide, type ObservedStep, referenceBoxes, siteOf } from "@tandem/core/agents";
import { at, Random } from "@tandem/core/common";
import { operations } from "@tandem/core/experiments";
import { shownOf } from "@tandem/core/gui";
import { showsTarget } from "@tandem/core/heuristics";
import {
  addHitCounts,
  FILTERED,
  type HitCounts,
  hitCountsOf,
  hitCountsSchema,
  RefusedRequest,
} from "@tandem/core/llm";
import { type Item, itemSchema, type Prediction, rateOf } from "@tandem/core/scoring";
import { getLines, joinLines, putLines } from "@tandem/db";
import { z } from "zod";
import { fanOut } from "./handler.ts";
import { warnOfChance } from "./support/chance-warning.ts";
import { effortOf, timed, timingSchema } from "./support/effort.ts";
import { gpusToAnswer } from "./support/gpus.ts";
import { answerOrRefusal } from "./support/refusals.ts";
import { noStepsError, readView, shardLotSchema, splitByShards } from "./support/steps.ts";

const jobSchema = z.intersection(operations.predict.input, shardLotSchema);
const resultSchema = z.object({
  predictions: z.string(),
  /** The blob that says, for each step with a listed target, whether the model was shown it. */
  recall: z.string(),
  steps: z.number(),
  cut: z.boolean(),
  device: z.string(),
  aim: hitCountsSchema,
  timing: timingSchema,
});

/** Each step gets the next one's screen, in a random order, so none of several keeps its own. */
function withShuffledScreens<Shown extends ObservedStep>(steps: readonly Shown[]): Shown[] {
  const order = new Random("screens").shuffled(steps);
  return order.map((each, index) => {
    const { screen } = at(order, (index + 1) % order.length).observation;
    return { ...each, observation: { ...each.observation, screen } };
  });
}

export const predict = fanOut(
  { operation: "predict", job: jobSchema, result: resultSchema },
  {
    split: splitByShards,

    gpus: ({ agent }, context) => gpusToAnswer(context, [agent]),

    async run(job, context) {
      const { store, runner, progress } = context;
      const { agent, timing } = timed(await runner.agent(job.agent));
      const predictions: Prediction[] = [];
      const recall: Item[] = [];
      const aims: (HitCounts | undefined)[] = [];
      let cut = false;
      let shardsDone = 0;
      let asked = 0;
      for await (const shard of readView(context, job.data, job.shards)) {
        const steps = job.shuffled ? withShuffledScreens(shard) : shard;
        progress(shardsDone++ / job.shards.length);
        asked += steps.length;
        const answers = await answerOrRefusal(
          steps.map(({ step, observation }) => ({ observation, site: siteOf(step) })),
          (situations) => decide(agent, situations),
        );
        const decisions = answers.map((answer) =>
          "unparsable" in answer && answer.unparsable?.endsWith(FILTERED)
            ? new RefusedRequest([{ field: "agent", message: FILTERED }])
            : answer,
        );
        const refusals = decisions.filter((decision) => decision instanceof RefusedRequest);
        const [refusal] = refusals;
        if (refusal) {
          // Then the fault lies with no one step. A filter may take all of one episode, for its task.
          const isOneTask = new Set(steps.map(({ step }) => step.episode)).size === 1;
          const isFiltered = !answers.some((answer) => answer instanceof RefusedRequest);
          const hasNothing = refusals.length === steps.length && predictions.length === 0;
          if (hasNothing && !(isFiltered && isOneTask)) throw refusal;
          context.warn(
            `${refusals.length} of ${steps.length} steps have no prediction, because of ${refusal.message}`,
          );
        }
        for (const [position, { step, observation, cut: isCut }] of steps.entries()) {
          const decision = at(decisions, position);
          if (decision instanceof RefusedRequest) continue;
          const { plan, action, candidates, grounding, output, unparsable } = decision;
          const written = [output, grounding?.output].filter((text) => text !== undefined);
          const repairs = [...(decision.repairs ?? []), ...(grounding?.repairs ?? [])];
          const error = action
            ? undefined
            : (unparsable ?? `The agent found no ${plan ? "target for its plan" : "action"}.`);
          predictions.push({
            episode: step.episode,
            index: step.index,
            action,
            candidates: candidates?.flatMap((candidate) => candidate.action ?? []),
            output:
              written.length > 0
                ? [...new Set(written)].join("\n\n")
                : plan && JSON.stringify(plan),
            repairs: repairs.length > 0 ? repairs : undefined,
            error,
            shown: shownOf(step.screen ?? {}, observation.screen),
          });
          aims.push(hitCountsOf(decision, observation.screen, referenceBoxes(step)));
          cut ||= isCut;
          const kept = showsTarget(step, observation.screen);
          if (kept === undefined) continue;
          recall.push({ cluster: step.episode, id: String(step.index), value: Number(kept) });
        }
      }
      return {
        predictions: await putLines(store.blobs, predictions),
        recall: await putLines(store.blobs, recall),
        steps: asked,
        cut,
        aim: addHitCounts(aims),
        timing,
        device: await runner.device(job.agent.planner),
      };
    },

    async merge(input, results, context) {
      const { blobs } = context.store;
      await warnOfChance(context, results, "their target");
      if (results.every(({ steps }) => steps === 0)) throw noStepsError(input.data.selection);
      const cut = results.some((result) => result.cut);
      const recall = cut
        ? (
            await Promise.all(results.map((result) => getLines(blobs, result.recall, itemSchema)))
          ).flat()
        : [];
      return {
        predictions: await joinLines(
          blobs,
          results.map(({ predictions }) => predictions),
        ),
        cut,
        rankerRecall: recall.length > 0 ? rateOf(recall) : null,
        devices: [...new Set(results.map(({ device }) => device))],
        effort: await effortOf(context, results, "in batches"),
      };
    },
  },
);
