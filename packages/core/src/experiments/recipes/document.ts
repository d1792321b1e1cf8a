import { z } from "zod";
import { InputError, isFields } from "../../common/index.ts";
import { type RecipeName, recipes } from "./recipes.ts";
import { overlay, type Settings } from "./sweep.ts";

/** Every setting by its path, such as `grpo.steps`. A list is one setting. */
function flatten(settings: Settings, prefix = ""): [path: string, value: unknown][] {
  return Object.entries(settings).flatMap(([key, value]): [string, unknown][] =>
    isFields(value) ? flatten(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

/** The settings that are not the same in all of these runs. A run without one has null for it. */
export function settingsThatDiffer(
  runs: readonly Settings[],
): { path: string; values: unknown[] }[] {
  const flat = runs.map((settings) => new Map(flatten(settings)));
  return [...new Set(flat.flatMap((settings) => [...settings.keys()]))]
    .map((path) => ({ path, values: flat.map((settings) => settings.get(path) ?? null) }))
    .filter(({ values }) => new Set(values.map((value) => JSON.stringify(value))).size > 1);
}

/** Leaves out each setting that the recipe would fill in by itself. */
export function withoutDefaults(recipe: RecipeName, { sweep, ...settings }: Settings): Settings {
  const meaningOf = (given: Settings): string | undefined => {
    try {
      return JSON.stringify(recipes[recipe].configure(given).settings);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  };
  const meaning = meaningOf(settings);

  function prune(group: Settings, whole: (part: Settings) => Settings): Settings {
    let kept = group;
    for (const [key, value] of Object.entries(group)) {
      const { [key]: _, ...others } = kept;
      if (meaningOf(whole(others)) === meaning) kept = others;
      else if (isFields(value)) {
        kept = { ...kept, [key]: prune(value, (part) => whole({ ...kept, [key]: part })) };
      }
    }
    return kept;
  }
  // Settings that the recipe no longer takes are kept whole, for their owner to mend.
  const brief = meaning === undefined ? settings : prune(settings, (part) => part);
  return sweep === undefined ? brief : { ...brief, sweep };
}

/** By kind of reference, such as "agent": what to write in place of each name. */
type Pins = Record<string, ReadonlyMap<string, string>>;

/** The path of each setting that holds a name, with its kind of reference. */
function referencesIn(node: unknown, path: string[] = []): [path: string, kind: string][] {
  if (!isFields(node)) return [];
  const { reference, properties, items, anyOf, oneOf } = node;
  if (typeof reference === "string") return [[path.join("."), reference]];
  const members = isFields(properties) ? Object.entries(properties) : [];
  return [
    ...[items, anyOf, oneOf].flat().flatMap((shape) => referencesIn(shape, path)),
    ...members.flatMap(([key, member]) => referencesIn(member, [...path, key])),
  ];
}

const mapValues = (group: Settings, change: (value: unknown, key: string) => unknown): Settings =>
  Object.fromEntries(Object.entries(group).map(([key, value]) => [key, change(value, key)]));

/** Names move on to newer versions. These settings mean for ever what they meant to their run. */
export function withPins(recipe: RecipeName, settings: Settings, pins: Pins): Settings {
  const kinds = new Map(referencesIn(z.toJSONSchema(recipes[recipe].settings, { io: "input" })));
  function pin(value: unknown, path: string[]): unknown {
    if (Array.isArray(value)) return value.map((item) => pin(item, path));
    if (isFields(value)) return mapValues(value, (member, key) => pin(member, [...path, key]));
    // Below sweep.values and sweep.variants.NAME, paths start afresh.
    const own = path[0] === "sweep" ? path.slice(path[1] === "variants" ? 3 : 2) : path;
    const names = pins[kinds.get(own.join(".")) ?? ""];
    return (typeof value === "string" && names?.get(value)) || value;
  }
  return mapValues(settings, (value, key) => pin(value, [key]));
}

/** An experiment with some changes, in which a key may be a path and null restores a default. */
export function withChanges(document: Settings, changes: Settings): Settings {
  const unset = (group: Settings): Settings =>
    mapValues(group, (value) => (isFields(value) ? unset(value) : (value ?? undefined)));
  // A sweep's own keys are paths, so it is replaced whole.
  const { sweep = document.sweep, ...others } = changes;
  return { ...overlay(document, unset(others)), sweep: sweep ?? undefined };
}
