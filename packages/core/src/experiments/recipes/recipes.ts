import { z } from "zod";
import { InputError, newNameSchema, parseSettings } from "../../common/index.ts";
import { coEpg } from "./co-epg/index.ts";
import { reflux } from "./critics/reflux.ts";
import { trainCritic } from "./critics/train-critic.ts";
import { discover } from "./discover.ts";
import { evaluate } from "./evaluate.ts";
import { explore } from "./explore.ts";
import { fineTune } from "./fine-tune.ts";
import { learnApp } from "./learn-app.ts";
import type { ConfiguredRecipe, Recipe } from "./recipe.ts";
import { reinforce } from "./reinforce/index.ts";
import { runNotes } from "./run-notes.ts";
import { stepGrpo } from "./step-grpo.ts";
import { configureSweep, sweepSchema } from "./sweep.ts";
import { teach } from "./teach.ts";

export const recipeNames = [
  "explore",
  "learn-app",
  "discover",
  "fine-tune",
  "reinforce",
  "step-grpo",
  "evaluate",
  "co-epg",
  "train-critic",
  "reflux",
  "teach",
] as const;
export type RecipeName = (typeof recipeNames)[number];

export const recipes: Record<RecipeName, Recipe> = {
  explore,
  "learn-app": learnApp,
  discover,
  "fine-tune": fineTune,
  reinforce,
  "step-grpo": stepGrpo,
  evaluate,
  "co-epg": coEpg,
  "train-critic": trainCritic,
  reflux,
  teach,
};

/** What an experiment holds besides its recipe's settings. */
export const headingSchema = z.looseObject({
  name: newNameSchema
    .optional()
    .describe("An agent that it trains is registered under this name. By default, a free one."),
  recipe: z.enum(recipeNames),
  runTags: runNotes.runTags.optional(),
  note: runNotes.note.optional(),
  sweep: sweepSchema.optional(),
});

interface ParsedExperiment extends ConfiguredRecipe {
  name?: string;
  recipe: RecipeName;
  runTags?: string[];
  note?: string;
}

/** Reads an experiment: a name, a recipe and that recipe's settings. Throws `InputError`. */
export function parseExperiment(document: unknown): ParsedExperiment {
  const { name, recipe, runTags, note, sweep, ...settings } = parseSettings(
    headingSchema,
    document,
  );
  if (Array.isArray(settings.tags)) {
    throw InputError.at("tags", "selects a dataset's steps. List a run's own tags as `runTags`.");
  }
  const configured = sweep
    ? configureSweep(recipes[recipe], settings, sweep)
    : recipes[recipe].configure(settings);
  return { name, recipe, runTags, note, ...configured };
}
