import { predictionSchema, StepScorer } from "@tandem/core/scoring";
import { getLines, putJson } from "@tandem/db";
import { oneJob } from "./handler.ts";
import { readSelection, shardsOf } from "./support/steps.ts";

export const score = oneJob(
  "score",
  async ({ selection, predictions, protocol }, { store, progress }) => {
    const scorer = new StepScorer(
      protocol,
      await getLines(store.blobs, predictions, predictionSchema),
    );
    const shards = await shardsOf(store, selection);
    let shardsDone = 0;
    for await (const steps of readSelection(store, selection, shards)) {
      progress(shardsDone++ / shards.length);
      for (const { step } of steps) scorer.add(step);
    }
    return { score: await putJson(store.blobs, scorer.finish()) };
  },
);
