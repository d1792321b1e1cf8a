import { recipeNames } from "@tandem/core/recipes";
import { expect, test } from "vitest";
import { settingsJsonSchema } from "#server/api/routers/recipes.ts";
import { pairsFromText, pairsToText, withValue } from "./draft.ts";
import { settingsOf } from "./settings.ts";

test.each(recipeNames)("every setting of %s but its rules has a control in the form", (recipe) => {
  const settings = settingsOf(settingsJsonSchema(recipe), {});
  expect(settings.length).toBeGreaterThan(0);
  const others = settings.filter(({ path }) => path.join() !== "rules");
  expect(others.filter(({ control }) => control.kind === "yaml")).toEqual([]);
});

test("editing a setting keeps what the form has no field for", () => {
  const sweep = { variants: { base: {}, short: { rounds: 1 } } };
  const edited = withValue({ sweep, grpo: { steps: 0 } }, ["grpo", "steps"], undefined);
  expect(edited).toEqual({ sweep });
});

test("tags are typed as pairs, whose values may hold commas", () => {
  const tags = { site: "shop", category: "Travel, local" };
  expect(pairsFromText(" site = shop,category=Travel, local, ")).toEqual(tags);
  expect(pairsFromText(pairsToText(tags))).toEqual(tags);
});
