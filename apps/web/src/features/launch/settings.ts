import { isFields } from "@tandem/core/common";
import { DEFAULT_SUITE } from "@tandem/core/experiments";
import { type LaunchSettings, valueAt, withValue } from "./draft.ts";
import { discriminatorOf, type SchemaNode, valuesOf } from "./schema-node.ts";

export type Control =
  /** One that `decides` its group's shape empties the group when it changes. */
  | { kind: "choice"; options: string[]; decides?: boolean }
  | { kind: "switch" }
  | { kind: "text"; numeric: boolean; list: boolean; suggestions: string[] }
  /** Names with a text each, such as tags. */
  | { kind: "pairs" }
  /** Some of a suite's tasks. */
  | { kind: "tasks"; tasks: readonly string[] }
  /** Any other shape. */
  | { kind: "yaml"; suggestions: string[] };

export interface Setting {
  path: string[];
  help?: string;
  /** What the settings of its outermost group have in common. */
  groupHelp?: string;
  fallback: unknown;
  control: Control;
  /** The union's shape that it belongs to. Another shape may have a setting of the same name. */
  shape?: string;
  /** What its groups must hold as soon as they are written out, from their defaults. */
  needs: { path: string[]; value: unknown }[];
}

/** The lab's names, by what a setting's `reference` asks for. */
export type Names = Record<string, string[]>;

/** One setting for each leaf of a schema. A union shows the shape that the draft has chosen. */
export function settingsOf(schema: SchemaNode, names: Names, draft: LaunchSettings): Setting[] {
  function leaves(node: SchemaNode, place: Omit<Setting, "control" | "help">): Setting[] {
    const { path, fallback } = place;
    const defaults = isFields(fallback) ? fallback : {};
    const groupHelp = path.length === 1 ? node.description : place.groupHelp;
    const members = (
      { properties = {}, required = [] }: SchemaNode,
      except?: string,
    ): Setting[] => {
      const implied = required.flatMap((key) =>
        defaults[key] === undefined ? [] : [{ path: [...path, key], value: defaults[key] }],
      );
      return Object.entries(properties)
        .filter(([key]) => key !== except)
        .flatMap(([key, child]) =>
          leaves(child, {
            path: [...path, key],
            groupHelp,
            fallback: defaults[key] ?? child.default,
            needs: [...place.needs, ...implied],
          }),
        );
    };
    if (node.properties) return members(node);

    const shapes = node.anyOf ?? [];
    const key = discriminatorOf(shapes);
    if (key === undefined) {
      return [{ ...place, help: node.description, control: controlOf(node, names) }];
    }
    const kinds = shapes.map((shape) => shape.properties?.[key]);
    const usual = defaults[key] ?? kinds.find((kind) => kind?.default)?.default;
    const chosen = String(valueAt(draft, [...path, key]) ?? usual);
    const index = kinds.findIndex((kind) => valuesOf(kind)?.includes(chosen));
    const options = kinds.flatMap((kind) => valuesOf(kind) ?? []);
    const choice: Setting = {
      ...place,
      path: [...path, key],
      help: kinds[index]?.description ?? shapes[index]?.description ?? node.description,
      groupHelp,
      fallback: usual,
      control: { kind: "choice", options, decides: true },
    };
    const own = members(shapes[index] ?? {}, key);
    return [choice, ...own.map((setting) => ({ shape: chosen, ...setting }))];
  }
  return leaves(schema, { path: [], fallback: undefined, needs: [] });
}

const isNumeric = ({ type }: SchemaNode): boolean => type === "number" || type === "integer";

function controlOf(node: SchemaNode, names: Names): Control {
  if (node.type === "boolean") return { kind: "switch" };
  if (node.additionalProperties?.type === "string") return { kind: "pairs" };
  const item = node.items ?? node;
  const shapes = item.anyOf ?? [item];
  const offered = [node, item, ...shapes].flatMap(
    (shape) => valuesOf(shape) ?? names[shape.reference ?? ""] ?? [],
  );
  const suggestions = [...new Set(offered)];
  if (!node.items && shapes.every(valuesOf)) return { kind: "choice", options: suggestions };
  if (!shapes.every((shape) => shape.type === "string" || isNumeric(shape))) {
    return { kind: "yaml", suggestions };
  }
  return { kind: "text", numeric: shapes.some(isNumeric), list: item !== node, suggestions };
}

/** The names of each suite's tasks, by the suite's name and by its hash. */
export type SuiteTasks = Record<string, string[]>;

/** Offers each `tasks` setting the tasks of the `suite` beside it, if the form knows them. */
export function withTaskChoices(
  settings: Setting[],
  suites: SuiteTasks,
  draft: LaunchSettings,
): Setting[] {
  return settings.map((setting) => {
    if (setting.path.at(-1) !== "tasks") return setting;
    const path = [...setting.path.slice(0, -1), "suite"];
    const usual = settings.find((each) => each.path.join() === path.join())?.fallback;
    const suite = String(valueAt(draft, path) ?? usual ?? DEFAULT_SUITE);
    const tasks = Object.hasOwn(suites, suite) && suites[suite];
    return tasks ? { ...setting, control: { kind: "tasks", tasks } } : setting;
  });
}

/** The draft after an edit of one setting. `undefined` restores its default. */
export function withSetting(
  draft: LaunchSettings,
  { path, control, needs }: Setting,
  value: unknown,
): LaunchSettings {
  const reshapes = control.kind === "choice" && control.decides;
  const edited = withValue(
    reshapes ? withValue(draft, path.slice(0, -1), undefined) : draft,
    path,
    value,
  );
  return needs
    .filter((need) => value !== undefined && valueAt(edited, need.path) === undefined)
    .reduce((next, need) => withValue(next, need.path, need.value), edited);
}
