import { actionSchema } from "@tandem/core/gui";
import {
  causes,
  itemSchema,
  itemsOnly,
  offlineScoreSchema,
  predictionSchema,
} from "@tandem/core/scoring";
import {
  diagnoseEpisodes,
  findPlayedItems,
  getJson,
  type ResultView,
  type Store,
} from "@tandem/db";
import { z } from "zod";

export const diagnosisSchema = z.object({
  cause: z.enum(causes),
  step: z.int().nullable().describe("Where a live episode went wrong, from 0. Null if unknown."),
  reference: z
    .string()
    .nullable()
    .describe("The id of an episode that solved the same task and seed."),
  referenceStep: z.int().nullable().describe("The reference's step that was due there."),
});

export const itemKeySchema = itemSchema.pick({ cluster: true, id: true });

export const failureSchema = diagnosisSchema.extend({
  ...itemKeySchema.shape,
  episode: z.string().nullable().describe("The id of the live episode. Null on a dataset."),
  instruction: z.string().nullable().describe("Null if its step or episode was not found."),
  action: actionSchema
    .nullable()
    .describe("What was predicted, or done at `step`, or without one last."),
  target: z.string().nullable().describe("That action's element, in words."),
  expected: actionSchema
    .nullable()
    .describe("The recorded action, or the reference's at `referenceStep`."),
  reason: z.string().optional().describe("What a live episode's checker found wrong."),
  expectedTarget: z.string().nullable(),
  ...predictionSchema.pick({ output: true, error: true }).shape,
});
export type Failure = z.infer<typeof failureSchema>;

export const failureSortKeys = ["cluster", "cause"] as const;

export const stepsOnly = offlineScoreSchema.pick({ steps: true });

const UNDIAGNOSED = {
  cause: "unknown",
  step: null,
  reference: null,
  referenceStep: null,
  episode: null,
  instruction: null,
  action: null,
  target: null,
  expected: null,
  expectedTarget: null,
} as const;

/** The items that a result's protocol counts as failed, each with its cause, and how many it has in all. */
export async function failuresOf(
  { db, blobs }: Store,
  result: ResultView,
): Promise<{ total: number; failures: Failure[] }> {
  if (result.board.kind === "dataset") {
    const { steps } = await getJson(blobs, result.score, stepsOnly);
    const failures = steps
      .filter(({ correct }) => !correct)
      .map(({ episode, index, action, cause = UNDIAGNOSED.cause }) => ({
        ...UNDIAGNOSED,
        cluster: episode,
        id: String(index),
        action,
        cause,
      }));
    return { total: steps.length, failures };
  }

  const { items } = await getJson(blobs, result.score, itemsOnly);
  const episodeOf = await findPlayedItems(db, result, items);
  const failed = items.filter(({ value }) => value < 1);
  const diagnoses = await diagnoseEpisodes(
    db,
    failed.flatMap((item) => episodeOf(item)?.id ?? []),
  );
  const failures = failed.map(({ cluster, id }) => {
    const played = episodeOf({ cluster, id });
    const found = played && { episode: played.id, instruction: played.instruction };
    return { ...UNDIAGNOSED, cluster, id, ...found, ...(played && diagnoses.get(played.id)) };
  });
  // Those with a cause say more, and come first.
  failures.sort((a, b) => Number(a.cause === "unknown") - Number(b.cause === "unknown"));
  return { total: items.length, failures };
}
