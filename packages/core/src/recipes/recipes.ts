import { z } from "zod";
import { nameSchema, parseSettings } from "../common/index.ts";
import { coEpg } from "./co-epg/index.ts";
import { reflux } from "./critics/reflux.ts";
import { trainCritic } from "./critics/train-critic.ts";
import { evaluate } from "./evaluate.ts";
import { explore } from "./explore.ts";
import { fineTune } from "./fine-tune.ts";
import type { ConfiguredRecipe, Recipe } from "./recipe.ts";
import { configureSweep, sweepSchema } from "./sweep.ts";

export const recipeNames = [
  "explore",
  "fine-tune",
  "evaluate",
  "co-epg",
  "train-critic",
  "reflux",
] as const;
export type RecipeName = (typeof recipeNames)[number];

export const recipes: Record<RecipeName, Recipe> = {
  explore,
  "fine-tune": fineTune,
  evaluate,
  "co-epg": coEpg,
  "train-critic": trainCritic,
  reflux,
};

const headingSchema = z.looseObject({
  name: nameSchema.optional(),
  recipe: z.enum(recipeNames),
  sweep: sweepSchema.optional(),
});

export interface ParsedExperiment extends ConfiguredRecipe {
  name: string;
  recipe: RecipeName;
}

/** Reads an experiment: a name, a recipe and that recipe's settings. Throws `InputError`. */
export function parseExperiment(document: unknown): ParsedExperiment {
  const { name, recipe, sweep, ...settings } = parseSettings(headingSchema, document);
  const configured = sweep
    ? configureSweep(recipes[recipe], settings, sweep)
    : recipes[recipe].configure(settings);
  return { name: name ?? recipe, recipe, ...configured };
}
