import type { Difference, SuiteTask } from "../../environments/index.ts";
import { keysOf } from "./effect.ts";

/** The record that a task draws, by the field that names it on the screen. */
export interface Drawn {
  /** Of the list that it is in. */
  depth: number;
  key: string;
}

const named = (key: string): string => `\`${key}\``;

/** JSONata for the object of a difference. With `depth`, only so many of its steps. */
export function selectorOf(
  difference: Difference,
  drawn?: Drawn,
  depth = difference.trail.length,
): string {
  const steps = keysOf(difference)
    .slice(0, depth)
    .map((key, index) => {
      const id = difference.ids[index];
      if (index === drawn?.depth) return `${named(key)}[$string(${named(drawn.key)}) = $record]`;
      return id === undefined ? named(key) : `${named(key)}[id = ${JSON.stringify(id)}]`;
    });
  return steps.join(".") || "$";
}

/** The list that a difference's record was added to. */
function listOf(difference: Difference, drawn?: Drawn): string {
  const { length } = difference.trail;
  return `${selectorOf(difference, drawn, length - 1)}.${named(keysOf(difference).at(-1) ?? "")}`;
}

/** A field that must hold a drawn value, or a fixed one. */
export type Condition = { field: string } & ({ placeholder: string } | { value: unknown });

const textOf = (condition: Condition): string =>
  "value" in condition
    ? `${named(condition.field)} = ${JSON.stringify(condition.value)}`
    : `$string(${named(condition.field)}) = $string($${condition.placeholder})`;

/** What must be true of the state once the main difference has been made again. */
export function checkOf(main: Difference, conditions: readonly Condition[], drawn?: Drawn): string {
  const filter = conditions.length > 0 ? `[${conditions.map(textOf).join(" and ")}]` : "";
  if (!main.after) return `$not($exists(${selectorOf(main, drawn)}))`;
  if (main.before) return `$exists((${selectorOf(main, drawn)})${filter})`;
  const count = (state: string): string => `$count(${state}.(${listOf(main, drawn)})${filter})`;
  return `${count("$")} = ${count("$before")} + 1`;
}

/** The main record may change as it did. Other records may too, whichever they are, since they depend on it. */
export function mayChangeOf(
  main: Difference,
  all: readonly Difference[],
  drawn?: Drawn,
): NonNullable<SuiteTask["mayChange"]> {
  const rules = all.map((difference) => {
    const { before, after, edited, ids } = difference;
    const keys = keysOf(difference);
    const depth = ids.findIndex((id) => id !== undefined);
    if (depth < 0)
      return before && after
        ? { records: selectorOf(difference), fields: edited }
        : { records: "$", fields: keys.slice(0, 1) };
    const list = keys
      .slice(0, depth + 1)
      .map(named)
      .join(".");
    const isRecord = keys.length === depth + 1;
    if (isRecord && !before) return `${list}[$not(id in $before.${list}.id)]`;
    const isMain =
      selectorOf(difference, undefined, depth + 1) === selectorOf(main, undefined, depth + 1);
    const records = isMain ? selectorOf(difference, drawn, depth + 1) : list;
    return isRecord && !after
      ? records
      : { records, fields: isRecord ? edited : keys.slice(depth + 1, depth + 2) };
  });
  return [...new Map(rules.map((rule) => [JSON.stringify(rule), rule])).values()];
}
