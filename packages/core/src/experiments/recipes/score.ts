import { z } from "zod";
import {
  type Declaration,
  declarationSchema,
  effortSchema,
  type Level,
  levels,
  metricSchema,
  offlineProtocolNames,
  requireUsable,
} from "../../scoring/index.ts";
import type { Dataset } from "../dataset.ts";
import { selectionSchema } from "../selection.ts";
import { selectionOf } from "./dataset-view.ts";
import { offlineProtocolOf, publishMeasurement, scorePredictions } from "./evaluate-offline.ts";
import { defineRecipe, required } from "./recipe.ts";

export const scoreSettingsSchema = z.strictObject({
  /** The blob of the predictions. */
  predictions: z.string(),
  selection: selectionSchema,
  /** The split's name on the board. */
  split: z.string(),
  level: z.enum(levels),
  protocol: z.enum(offlineProtocolNames),
  declared: declarationSchema.optional(),
  screenRule: z.string().nullable().default(null),
  /** When a result is scored again: whose its predictions are, and when they were submitted. */
  original: z.object({ owner: z.string(), submittedAt: z.iso.datetime() }).optional(),
  /** The rest is carried over from a result of this lab's own agent, named as NAME@VERSION. */
  agent: z.string().optional(),
  rankerRecall: metricSchema.optional(),
  effort: effortSchema.optional(),
});
export type ScoreSettings = z.input<typeof scoreSettingsSchema>;

/** What submitted predictions are scored on. Throws `InputError`. */
export function submissionTarget(
  dataset: Dataset,
  asked: {
    split?: string;
    protocol?: string;
    level: Level;
    screenRule?: string;
    declared?: Declaration;
  },
): Omit<ScoreSettings, "predictions"> {
  return {
    ...selectionOf(dataset, asked, "testing"),
    level: asked.level,
    screenRule: asked.screenRule,
    declared: asked.declared,
    protocol: offlineProtocolOf(dataset, asked.protocol),
  };
}

export const scoreRecipe = defineRecipe({
  summary: "Score stored predictions, and put the result on a leaderboard.",
  settings: scoreSettingsSchema,
  references: ({ agent, selection }) => ({ agent, dataset: selection.dataset }),
  async run(lab, settings, { agent, dataset }) {
    const { predictions, selection, split, level, protocol, screenRule, rankerRecall } = settings;
    const steps = { dataset: required(dataset), split, view: { selection, level }, protocol };
    const scored = await scorePredictions(lab, lab.experimentName, predictions, steps);
    if (!agent) requireUsable(scored);
    const metrics = { ...scored.metrics, ...(rankerRecall && { rankerRecall }) };
    const { effort, declared } = settings;
    const measurement = {
      score: { ...scored, metrics },
      predictions,
      screenRule,
      effort,
      declared,
    };
    await publishMeasurement(lab, agent ?? lab.experimentName, measurement, steps);
    return { agent: agent?.name ?? null, metrics };
  },
});
