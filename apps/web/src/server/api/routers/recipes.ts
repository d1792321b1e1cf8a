import { type RecipeName, recipeNames, recipes } from "@tandem/core/experiments";
import { pageOf } from "@tandem/db";
import { z } from "zod";
import { listPresets, presetSchema } from "../../runs/presets.ts";
import { pageRequest, pageSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

export function settingsJsonSchema(recipe: RecipeName): z.core.JSONSchema.BaseSchema {
  // The copy drops zod's hidden properties, which React cannot send to the browser.
  return { ...z.toJSONSchema(recipes[recipe].settings, { io: "input" }) };
}

const recipeSchema = z.object({
  name: z.string(),
  summary: z.string(),
  settings: z.record(z.string(), z.unknown()).describe("A JSON Schema."),
});

export const recipesRouter = router({
  list: route("read", "GET", "/recipes", "List the recipes and their settings")
    .input(pageRequest)
    .output(pageSchema(recipeSchema))
    .query(({ input }) => {
      const all = recipeNames.map((name) => ({
        name,
        summary: recipes[name].summary,
        settings: settingsJsonSchema(name),
      }));
      return pageOf(all, input);
    }),

  presets: route("read", "GET", "/presets", "List the example experiments")
    .input(pageRequest)
    .output(pageSchema(presetSchema))
    .query(async ({ input }) => pageOf(await listPresets(), input)),
});
