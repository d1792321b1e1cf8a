import { at, type Fields, isFields } from "../../common/index.ts";
import type {
  Difference,
  SolutionStep,
  SolutionTarget,
  SuiteTask,
} from "../../environments/index.ts";
import { fieldNameOf } from "./accounts.ts";
import type { Exploration, Find } from "./build-map.ts";
import { type Condition, checkOf, type Drawn, mayChangeOf } from "./checks.ts";
import type { TaskDraft } from "./discovery.ts";
import { suggests } from "./forms.ts";
import { type Locator, textsOf } from "./locator.ts";
import { isLasting, isOption, mainDifference } from "./skills.ts";
import { choiceOf, type Edge, type Fill, labelOf, routeTo } from "./tree.ts";
import { commitKeyOf } from "./visitor.ts";

/** A form that edits gives a task for each of so many fields. */
const FIELDS_A_FORM = 3;

type Values = SuiteTask["values"];

interface DrawnRecord extends Drawn {
  edge: Edge;
  /** Its name in the try. */
  text: string;
  choices: string[];
}

/** The records that the row on a route could as well have been. */
function recordOf(
  route: readonly Edge[],
  main: Difference,
  fixed: readonly string[],
  { modelOf }: Exploration,
): DrawnRecord | undefined {
  const edge =
    route.findLast(({ isRecord }) => isRecord) ?? route.find(({ target }) => target.by === "row");
  const depth = main.ids.findIndex((id) => id !== undefined);
  const descent = main.trail[depth];
  const own = main.trail[depth + 1]?.before ?? main.before;
  const list = descent?.before[descent.key];
  if (!edge || !own || !Array.isArray(list)) return undefined;
  const records = list.filter(isFields);
  const named = (key: string, text: string): Fields[] =>
    records.filter((record) => String(record[key]) === text);
  const key = Object.keys(own).find(
    (each) =>
      textsOf(edge.target).includes(String(own[each])) &&
      named(each, String(own[each])).length === 1,
  );
  if (key === undefined) return undefined;
  const leadsAlike = (other: Edge): boolean =>
    labelOf(other) === labelOf(edge) && modelOf(other)?.outcome?.to === edge.outcome?.to;
  const choices = edge.from.edges.filter(leadsAlike).flatMap(({ target }) =>
    textsOf(target).filter((text) => {
      const [record, twin] = named(key, text);
      return (
        record &&
        !twin &&
        (own !== main.before || fixed.every((field) => record[field] === own[field]))
      );
    }),
  );
  return {
    depth,
    key,
    edge,
    text: String(own[key]),
    choices: [...new Set([String(own[key]), ...choices])],
  };
}

function targetOf(
  { role, name, hints, context, captions, by }: Locator,
  record?: string,
): SolutionTarget {
  const hint = hints[0];
  if (by === "captions") return { role, hint, after: captions[0] };
  if (by === "name") return name ? { role, name } : { role, hint, after: captions[0] };
  if (name === record) return { role, name: "{record}" };
  const row = record === undefined ? context[0] : "{record}";
  return name ? { role, name, row } : { role, hint, row };
}

function stepsOfFill({ field, text: tried, option }: Fill, text = tried): SolutionStep[] {
  const target = targetOf(field.target);
  if (field.kind === "text") return [{ type: { ...target, text } }];
  const moving = field.mover ? [{ click: targetOf(field.mover) }] : [];
  if (field.kind === "list") return [{ select: { ...target, text } }, ...moving];
  const opening = suggests(field.edge) ? { type: { ...target, text } } : { click: target };
  return [
    opening,
    ...(option ? [{ click: { role: option.target.role, name: text, nth: -1 } }] : []),
  ];
}

function stepOf(edge: Edge, record?: DrawnRecord, option?: string): SolutionStep {
  const { type, target, isRecord } = edge;
  if (type === "type") return { key: commitKeyOf(edge) };
  if (type === "select") return { select: { ...targetOf(target), text: option ?? choiceOf(edge) } };
  if (option) return { click: { role: target.role, name: option, hint: target.hints[0], nth: -1 } };
  const isDrawn = edge === record?.edge;
  // Any text of a row that is clickable as a whole opens it.
  if (isDrawn && isRecord && target.role !== "link") return { click: { name: "{record}" } };
  if (isDrawn && isRecord && target.name !== record.text)
    return { click: { role: target.role, row: "{record}" } };
  return { click: targetOf(target, isDrawn ? record.text : undefined) };
}

/** Values of the sort that the field took. */
function likeOf(text: string): Values[string] {
  if (/^\d+$/.test(text)) return { from: Number(text), to: Number(text) + 7 };
  if (/^Kestrel/.test(text)) return { pattern: "^????? ^????" };
  return { pattern: text.replace(/\d(?=\D*$)/, "#") };
}

/** The options of a menu whose stored values are known: those that were tried, or all if they are stored as shown. */
function optionsOf(
  edge: Edge,
  main: Difference,
): { field: string; choices: { name: string; stored: string }[] } | undefined {
  const siblings = edge.from.edges.filter(({ family }) => family === edge.family);
  const field = main.edited.find(
    (each) => !/At$|_at$/.test(each) && typeof main.after?.[each] !== "object",
  );
  if (!isOption(edge, siblings) || field === undefined) return undefined;
  const isAsShown = main.after?.[field] === choiceOf(edge);
  const choices = siblings.flatMap((option) => {
    const effect = option.outcome?.effect;
    const stored = isAsShown
      ? choiceOf(option)
      : effect && mainDifference(option, effect)?.after?.[field];
    return stored === undefined || stored === main.before?.[field]
      ? []
      : { name: choiceOf(option), stored: String(stored) };
  });
  return { field, choices };
}

/** The tasks that ask for a skill, with checks made from what it changed. They have not been played yet. */
export function draftsOf({ skill, edge }: Find, exploration: Exploration): TaskDraft[] {
  const { effect, fills = [] } = edge.outcome ?? {};
  const main = effect && mainDifference(edge, effect);
  if (!main || skill.isBulk) return [];
  const route = [...routeTo(edge.from), edge];
  const { before, after = {}, edited } = main;
  const menu = optionsOf(edge, main);
  const fixed = fills.length > 0 || menu ? [] : edited.filter((field) => isLasting(after[field]));
  const record = recordOf(route, main, fixed, exploration);
  const stored = fills.flatMap((fill) => {
    const field =
      fill.field.kind === "text" &&
      (before ? edited : Object.keys(after)).find((each) => String(after[each]) === fill.text);
    return field ? { fill, field } : [];
  });
  const isEdit = before !== undefined && main.after !== undefined;
  if (isEdit && stored.length === 0 && fixed.length === 0 && !menu) return [];
  if (!record && route.some(({ isRecord }) => isRecord)) return [];

  const sets =
    isEdit && stored.length > 0 ? stored.slice(0, FIELDS_A_FORM).map((each) => [each]) : [stored];
  return sets.map((asked) => {
    const placeholderOf = (index: number): string => `value${index + 1}`;
    const values: Values = Object.fromEntries(
      asked.map(({ fill }, index) => [placeholderOf(index), likeOf(fill.text)]),
    );
    const conditions: Condition[] = [
      ...asked.map(({ field }, index) => ({ field, placeholder: placeholderOf(index) })),
      ...fixed.map((field) => ({ field, value: after[field] })),
      ...(menu ? [{ field: menu.field, placeholder: "option.stored" }] : []),
    ];
    const entered = (step: Edge): SolutionStep[] =>
      (step.outcome?.fills ?? []).flatMap((fill) => {
        const index = asked.findIndex((each) => each.fill === fill);
        if (index >= 0) return stepsOfFill(fill, `{${placeholderOf(index)}}`);
        return isEdit && step === edge ? [] : stepsOfFill(fill);
      });
    const others = stored
      .filter((each) => isEdit && !asked.includes(each))
      .map(({ field }) => field);
    const differences = route
      .flatMap((step) => step.outcome?.effect?.differences ?? [])
      .map((each) =>
        each === main
          ? { ...each, edited: edited.filter((field) => !others.includes(field)) }
          : each,
      );
    return {
      skill: skill.id,
      record: record && "record",
      entries: [
        ...asked.map(({ fill }, index) => ({
          placeholder: placeholderOf(index),
          field: fieldNameOf(fill.field),
        })),
        ...(menu ? [{ placeholder: "option.name", field: "" }] : []),
      ],
      wordings: [],
      task: {
        values: {
          ...values,
          ...(record && { record: record.choices }),
          ...(menu && { option: menu.choices }),
        },
        check: { state: checkOf(main, conditions, record) },
        mayChange: mayChangeOf(main, differences, record),
        solution: route.flatMap((step) => [
          ...entered(step),
          stepOf(
            step,
            record,
            menu && step === at(route, route.length - 1) ? "{option.name}" : undefined,
          ),
        ]),
      },
    };
  });
}
