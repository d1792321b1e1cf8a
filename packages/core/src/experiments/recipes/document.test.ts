import { expect, it } from "vitest";
import { settingsThatDiffer, withChanges, withoutDefaults, withPins } from "./document.ts";
import { parseExperiment } from "./recipes.ts";

it("takes a run's settings back to what was written", () => {
  const given = { rounds: 1, grpo: { steps: 0 }, sweep: { values: { "grpo.kl": [0, 1] } } };
  const { settings } = parseExperiment({ recipe: "co-epg", samples: 3, ...given });
  expect(withoutDefaults("co-epg", settings)).toEqual(given);
});

it("keeps settings whole that the recipe no longer takes", () => {
  expect(withoutDefaults("explore", { gone: 1, seed: 0 })).toEqual({ gone: 1, seed: 0 });
});

it("changes settings by path, and restores a default with null", () => {
  const document = { recipe: "co-epg", rounds: 1, grpo: { steps: 0, kl: 1 } };
  const { settings } = parseExperiment(withChanges(document, { "grpo.kl": 2, rounds: null }));
  expect(withoutDefaults("co-epg", settings)).toEqual({ grpo: { steps: 0, kl: 2 } });
});

it("pins names in a sweep too, but not in a dataset's tags", () => {
  const settingsWith = (agent) => ({
    agent,
    tags: { agent: "a" },
    sweep: { values: { agent: [agent, "b"] }, variants: { a: { agent } } },
  });
  const pins = { agent: new Map([["a", "a@2"]]) };
  expect(withPins("evaluate", settingsWith("a"), pins)).toEqual(settingsWith("a@2"));
});

it("lists the settings that differ, by path", () => {
  const runs = [
    { seeds: [1, 2], grpo: { steps: 0, kl: 1 } },
    { seeds: [1, 2], grpo: { steps: 5, kl: 1 }, limit: 9 },
  ];
  expect(settingsThatDiffer(runs)).toEqual([
    { path: "grpo.steps", values: [0, 5] },
    { path: "limit", values: [null, 9] },
  ]);
});

it("tells a run's own tags from the tags that select steps", () => {
  const parsed = parseExperiment({ recipe: "evaluate", runTags: "baseline", tags: { site: "a" } });
  expect(parsed).toMatchObject({ runTags: ["baseline"], settings: { tags: { site: "a" } } });
  expect(() => parseExperiment({ recipe: "evaluate", tags: ["baseline"] })).toThrow(/runTags/);
});
