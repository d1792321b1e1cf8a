import type { Step } from "@tandem/core/gui";
import { predictionSchema, StepScorer, scoreCandidates } from "@tandem/core/scoring";
import { getLines, putJson } from "@tandem/db";
import { oneJob } from "./handler.ts";
import { readSelection, shardsOf } from "./support/steps.ts";

export const score = oneJob(
  "score",
  async ({ selection, protocol, ...input }, { store, progress }) => {
    const predictions = await getLines(store.blobs, input.predictions, predictionSchema);
    const shards = await shardsOf(store, selection);
    async function* reference(): AsyncGenerator<Step> {
      let shardsDone = 0;
      for await (const steps of readSelection(store, selection, shards)) {
        progress(shardsDone++ / shards.length);
        for (const { step } of steps) yield step;
      }
    }

    const scorer = new StepScorer(protocol, predictions);
    for await (const step of reference()) scorer.add(step);
    const scored = scorer.finish();
    const metrics = {
      ...scored.metrics,
      ...(await scoreCandidates(protocol, predictions, reference)),
    };
    return { score: await putJson(store.blobs, { ...scored, metrics }) };
  },
);
