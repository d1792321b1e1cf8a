import { parseExperiment, recipeNames } from "@tandem/core/experiments";
import { expect, test } from "vitest";
import { z } from "zod";
import { settingsJsonSchema } from "#server/api/routers/recipes.ts";
import {
  fromText,
  fromYaml,
  pairsFromText,
  pairsToText,
  toText,
  toYaml,
  withValue,
} from "./draft.ts";
import { applies, conditions, mainSettings } from "./relevance.ts";
import { readSchema } from "./schema-node.ts";
import { settingsOf, withSetting } from "./settings.ts";

const names = { model: ["small", "large"] };

function formOf(shape, draft = {}) {
  const schema = readSchema(z.toJSONSchema(z.strictObject(shape), { io: "input" }));
  return Object.fromEntries(
    settingsOf(schema, names, draft).map((one) => [one.path.join("."), one]),
  );
}

test.each(recipeNames)("every setting of %s has a help text in the form", (recipe) => {
  const settings = settingsOf(readSchema(settingsJsonSchema(recipe)), {}, {});
  expect(settings.length).toBeGreaterThan(0);
  expect(settings.filter(({ help }) => !help).map(({ path }) => path.join("."))).toEqual([]);
});

const shown = (draft) =>
  settingsOf(readSchema(settingsJsonSchema(draft.recipe)), {}, draft)
    .filter(({ path }) => applies(path, draft))
    .map(({ path }) => path.join("."));

test("the main settings and the conditions name settings that exist", () => {
  const all = recipeNames.flatMap((recipe) => {
    const paths = settingsOf(readSchema(settingsJsonSchema(recipe)), {}, {}).map(({ path }) =>
      path.join("."),
    );
    expect(paths, recipe).toEqual(expect.arrayContaining([...mainSettings[recipe]]));
    return paths;
  });
  expect(conditions.filter(([paths]) => !all.some((path) => paths.test(path)))).toEqual([]);
});

test.each([
  [{ recipe: "evaluate" }, "tasks", "split"],
  [{ recipe: "evaluate", dataset: "d" }, "split", "tasks"],
  [{ recipe: "evaluate", dataset: "d", attempts: 2 }, "attempts", "suite"],
  [{ recipe: "co-epg" }, "reference.suite", "lora.rank"],
  [{ recipe: "co-epg", dataset: "d" }, "split", "reference.suite"],
  [
    { recipe: "fine-tune", start: { planner: { base: "b" } } },
    "lora.rank",
    "start.grounder.dialect",
  ],
  [{ recipe: "reflux", judge: { kind: "replay" } }, "judge.rollouts", "judge.model"],
])("%o shows %s, and not %s", (draft, applying, other) => {
  expect(shown(draft)).toContain(applying);
  expect(shown(draft)).not.toContain(other);
});

test("a union is a choice, with the fields of the chosen shape", () => {
  const backend = z
    .discriminatedUnion("kind", [
      z.strictObject({ kind: z.literal("compact"), width: z.number().default(64) }),
      z.strictObject({ kind: z.literal("large"), base: z.string().meta({ reference: "model" }) }),
    ])
    .default({ kind: "compact", width: 64 });
  const usual = formOf({ backend });
  expect(Object.keys(usual)).toEqual(["backend.kind", "backend.width"]);

  const wider = withSetting({}, usual["backend.width"], 128);
  expect(wider).toEqual({ backend: { kind: "compact", width: 128 } });
  const other = withSetting(wider, usual["backend.kind"], "large");
  expect(other).toEqual({ backend: { kind: "large" } });
  expect(formOf({ backend }, other)["backend.base"].control.suggestions).toEqual(names.model);
});

test("any other shape gets a control, and names where it refers to some", () => {
  const model = z.string().meta({ reference: "model" });
  const tree = z.object({
    get children() {
      return z.array(tree);
    },
  });
  const form = formOf({
    either: z.union([z.literal("none"), model]).nullable(),
    several: z.array(model),
    mixed: z.union([model, z.object({ model })]),
    maybe: z.number().nullable(),
    tree,
  });
  expect(form).toMatchObject({
    either: { control: { kind: "text", suggestions: ["none", "small", "large"] } },
    several: { control: { kind: "text", list: true, suggestions: names.model } },
    mixed: { control: { kind: "yaml", suggestions: names.model } },
    maybe: { control: { kind: "text", numeric: true } },
    "tree.children": { control: { kind: "yaml" } },
  });
});

test("editing a setting keeps what the form has no field for", () => {
  const edited = withValue({ stray: 1, grpo: { steps: 0 } }, ["grpo", "steps"], undefined);
  expect(edited).toEqual({ stray: 1 });
});

test("tags are typed as pairs, whose values may hold commas", () => {
  const tags = { site: "shop", category: "Travel, local" };
  expect(pairsFromText(" site = shop,category=Travel, local, ")).toEqual(tags);
  expect(pairsFromText(pairsToText(tags))).toEqual(tags);
});

test("a field of YAML gives back what it shows, and says what is wrong with a text that it cannot read", () => {
  const rules = [{ kind: "never", target: "Delete: all" }];
  expect(fromYaml(toYaml(rules))).toEqual({ value: rules });
  expect(fromYaml("- target: 007")).toEqual({ value: [{ target: "007" }] });
  expect(fromYaml("- kind: never\n  target: Order #1").error).toMatch(/^line 2: "#1" would be/);
});

test("a lone number in the field of seeds is refused, as it is in a file", () => {
  const seedsOf = (text) =>
    parseExperiment({ recipe: "evaluate", seeds: fromText(text, { numeric: true, list: true }) })
      .settings.seeds;
  expect(() => seedsOf("20")).toThrow("ambiguous");
  expect(() => seedsOf("1,000,001")).toThrow("leading zero");
  expect([toText([20]), "1, 2", "1000001"].map(seedsOf)).toEqual([[20], [1, 2], [1000001]]);
});
