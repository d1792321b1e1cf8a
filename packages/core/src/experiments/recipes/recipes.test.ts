import { describe, expect, it } from "vitest";
import { z } from "zod";
import { parseExperiment, recipeNames, recipes } from "./recipes.ts";
import { restoreRun } from "./system-recipes.ts";

describe("parseExperiment", () => {
  it.each(recipeNames)("gives every setting of %s a default and a description", (recipe) => {
    const { name, settings } = parseExperiment({ recipe });
    expect(parseExperiment({ name, recipe, ...settings }).settings).toEqual(settings);
    const { properties } = z.toJSONSchema(recipes[recipe].settings, { io: "input" });
    expect(Object.keys(properties).filter((key) => !properties[key].description)).toEqual([]);
  });

  it.each([
    [{ recipe: "explor" }, 'recipe: unknown value "explor". Did you mean "explore"?'],
    [{}, "recipe: is missing."],
    [{ recipe: "explore", round: 2 }, 'round: unknown setting "round". Did you mean "rounds"?'],
    [
      { recipe: "explore", network: { layer: 2 } },
      'network.layer: unknown setting "layer". Did you mean "layers"?',
    ],
    [{ recipe: "explore", suite: "miniwob/quik" }, 'Did you mean "miniwob/quick"?'],
    [{ recipe: "explore", rounds: 0 }, "rounds: must be at least 1."],
    [{ recipe: "evaluate", seeds: [1, "two"] }, "seeds[1]: "],
    [{ recipe: "explore", name: "a\0b" }, "name: must be one line"],
    ["explore", "experiment: "],
    [
      { recipe: "reflux", rules: [{ kind: "befor" }] },
      'rules[0].kind: unknown value "befor". Did you mean "before"?',
    ],
    [
      { recipe: "reflux", rules: [{ kind: "never", target: "a", sit: "b" }] },
      'Did you mean "site"?',
    ],
  ])("refuses %j, naming the field", (document, message) => {
    expect(() => parseExperiment(document)).toThrow(message);
  });

  it("refuses the settings that 0.1.0 had for exploring, but restores a run that has them", () => {
    const retired = { practiceSteps: 8, partialCredit: false };
    expect(() => parseExperiment({ recipe: "explore", ...retired })).toThrow("practiceSteps");
    for (const [recipe, settings, meant] of [
      ["explore", retired, {}],
      ["co-epg", { reference: retired }, { baseline: "first" }],
    ])
      expect(restoreRun({ name: "old", recipe, settings }).settings).toEqual(
        parseExperiment({ recipe, ...meant }).settings,
      );
  });

  it("reads slips that have only one meaning", () => {
    const typed = parseExperiment({
      name: 2026,
      recipe: " Evaluate",
      seeds: "1000001",
      screenshots: "No",
    });
    expect(typed).toMatchObject({
      name: "2026",
      recipe: "evaluate",
      settings: { seeds: [1000001], screenshots: false },
    });
  });
});
