import { z } from "zod";
import { nameSchema, parseSettings } from "../common/index.ts";
import { evaluate } from "./evaluate.ts";
import { explore } from "./explore.ts";
import { fineTune } from "./fine-tune.ts";
import type { ConfiguredRecipe, Recipe } from "./recipe.ts";

export const recipeNames = ["explore", "fine-tune", "evaluate"] as const;
export type RecipeName = (typeof recipeNames)[number];

export const recipes: Record<RecipeName, Recipe> = { explore, "fine-tune": fineTune, evaluate };

const headingSchema = z.looseObject({ name: nameSchema.optional(), recipe: z.enum(recipeNames) });

export interface ParsedExperiment extends ConfiguredRecipe {
  name: string;
  recipe: RecipeName;
}

/** Reads an experiment: a name, a recipe and that recipe's settings. Throws `InputError`. */
export function parseExperiment(document: unknown): ParsedExperiment {
  const { name, recipe, ...settings } = parseSettings(headingSchema, document);
  return { name: name ?? recipe, recipe, ...recipes[recipe].configure(settings) };
}
