import { describe, expect, it } from "vitest";
import { z } from "zod";
import { acrossSeeds } from "../../scoring/index.ts";
import { defineRecipe } from "./recipe.ts";
import { parseExperiment } from "./recipes.ts";
import { configureSweep } from "./sweep.ts";
import { sweepTable } from "./sweep-table.ts";

const names = { agents: new Map(), datasets: new Map(), models: new Map() };

describe("a sweep", () => {
  it("runs every variant, value and seed, each in a scope of its own", async () => {
    const seen = [];
    const recipe = defineRecipe({
      settings: z.strictObject({
        size: z
          .strictObject({ wide: z.number().default(1), deep: z.number().default(1) })
          .prefault({}),
        seed: z.number().default(0),
      }),
      references: () => ({}),
      async run({ scope }, settings) {
        seen.push([scope, settings]);
        const value = settings.size.wide / 10 + settings.seed / 100;
        return { agent: null, metrics: { stepSuccess: { value, low: value, high: value, n: 1 } } };
      },
    });
    const sweep = {
      variants: { plain: null, deep: { size: { deep: 3 } } },
      values: { "size.wide": [2, 4] },
      seeds: [0, 2],
    };
    const configured = configureSweep(recipe, {}, sweep);
    const reports = [];
    await configured.run(
      { within: (scope) => ({ scope }), report: (report) => reports.push(report) },
      names,
    );

    expect(seen).toHaveLength(8);
    expect(seen).toContainEqual([
      "deep, size.wide 4, seed 2",
      { size: { wide: 4, deep: 3 }, seed: 2 },
    ]);
    expect(reports[0].rows.map(({ label, cells }) => [label, cells[0].value.toFixed(2)])).toEqual([
      ["plain, size.wide 2", "0.21"],
      ["plain, size.wide 4", "0.41"],
      ["deep, size.wide 2", "0.21"],
      ["deep, size.wide 4", "0.41"],
    ]);
  });

  it("compares nothing where it only repeats one variant over seeds", () => {
    const run = { agent: null, metrics: { gain: { value: 0.1, low: 0, high: 0.2, n: 5 } } };
    const { columns, rows } = sweepTable([{ label: "as given", runs: [run, run] }]);
    expect(columns.map(({ label }) => label)).toEqual(["gain"]);
    expect(rows[0].cells).toHaveLength(1);
  });

  it("reads back from its stored settings", () => {
    const { settings } = parseExperiment({
      recipe: "co-epg",
      sweep: { values: { "grpo.steps": [0, 10] }, seeds: [1, 2] },
    });
    expect(parseExperiment({ recipe: "co-epg", ...settings }).settings).toEqual(settings);
  });

  it.each([
    [
      { recipe: "co-epg", sweep: { values: { "grpo.step": [0] } } },
      /grpo.step: .*Did you mean "steps"\? \(In the sweep's run "grpo.step 0"/,
    ],
    [{ recipe: "co-epg", sweep: { seed: [0] } }, /sweep.seed: .*Did you mean "seeds"/],
    [{ recipe: "evaluate", sweep: { seeds: [0] } }, /sweep.seeds: this recipe trains nothing/],
    [
      {
        recipe: "explore",
        sweep: { values: { rounds: Array(30).fill(1), tries: Array(30).fill(1) } },
      },
      /makes 900 runs/,
    ],
  ])("refuses a wrong one before anything runs", (document, message) => {
    expect(() => parseExperiment(document)).toThrow(message);
  });

  it("widens an interval by the spread between seeds", () => {
    const seeds = [0.78, 0.8, 0.82].map((value) => ({
      value,
      low: value - 0.02,
      high: value + 0.02,
      n: 500,
    }));
    const { value, low, high } = acrossSeeds(seeds, 0);
    // sqrt(0.02² + (4.303 × 0.02 / √3)²) = 0.05356
    expect([value, low, high].map((each) => each.toFixed(4))).toEqual([
      "0.8000",
      "0.7464",
      "0.8536",
    ]);
  });
});
