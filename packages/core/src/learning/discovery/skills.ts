import { stemOf, wordsOf } from "../../common/index.ts";
import type { Difference } from "../../environments/index.ts";
import { hasState, isBrowserDialog } from "../../gui/index.ts";
import { isDialog } from "./controls.ts";
import { type Effect, echoes, isTally, keysOf, pathOf } from "./effect.ts";
import { isBox } from "./forms.ts";
import { hasWords, isPlain, textsOf } from "./locator.ts";
import type { MapSkill } from "./map.ts";
import { choiceOf, type Edge, routeTo } from "./tree.ts";

/** So many records that change alike are a bulk action's. */
const BULK = 4;

/** A flag or a status, and no time, id or text of one record. */
export const isLasting = (value: unknown): boolean =>
  typeof value === "boolean" || (typeof value === "string" && /^[\p{L}_ -]{1,30}$/u.test(value));

/** `is starred` for `isStarred`. */
export const spoken = (key: string): string =>
  wordsOf(key.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")).join(" ");

/** Without an icon's name or sign before it, and a star or a count after it. */
export const tidied = (name: string): string =>
  name.replace(/^(?:[a-z_]+ (?=\p{Lu})|[^\p{L}\p{N}$]+)|[\s*:▾…]+$|\s*\(\d+\)$|\.\.\.$/gu, "");

export const captionOf = ({ target }: Pick<Edge, "target">): string =>
  tidied(
    [
      target.by === "row" ? target.context[0] : undefined,
      ...target.captions,
      target.context[0],
    ].find(hasWords) ?? "",
  );

const rowsOn = (edge: Edge): Edge[] =>
  [...routeTo(edge.from), edge].filter(({ target }) => target.by === "row");

/** The change that the others follow from: the one to the record in the route's row, if there is one. */
export function mainDifference(edge: Edge, { differences }: Effect): Difference | undefined {
  const shown = rowsOn(edge).flatMap(({ target }) => textsOf(target));
  const merit = (difference: Difference): number => {
    const { before, after, trail } = difference;
    const isShown = Object.values(before ?? {}).some(
      (value) => shown.includes(String(value)) && String(value).length > 3,
    );
    // A record without an id that was edited shows as one removed and one added.
    const isReplaced = differences.some(
      (other) =>
        keysOf(other).join() === keysOf(difference).join() &&
        (before ? !after && !other.before : !other.after),
    );
    return (
      4 * Number(!isTally(difference) && !isReplaced) +
      2 * Number(isShown) +
      Number(!after || !before) -
      trail.length / 2
    );
  };
  return differences.toSorted((a, b) => merit(b) - merit(a))[0];
}

/** The state of a switch before it was clicked. Nothing for a control whose name says what it does. */
export function stateOf(edge: Edge, model: Edge): boolean | undefined {
  const { target, element } = edge;
  if (isBox(edge) && target.role !== "radio") return hasState(element, "checked");
  const effect = model.outcome?.effect;
  const main = effect && !hasWords(target.name) ? mainDifference(model, effect) : undefined;
  const flags = main?.edited
    .map((field) => main.before?.[field])
    .filter((value) => typeof value === "boolean");
  return flags?.[0];
}

/** A menu's option, whose name is the value that it sets. */
export function isOption(edge: Edge, siblings: readonly Edge[]): boolean {
  const effect = edge.outcome?.effect;
  if (!effect || edge.target.by === "row" || edge.attempt || edge.type === "type") return false;
  if (edge.type === "select") return true;
  return (
    edge.target.role !== "button" &&
    !isBox(edge) &&
    siblings.length > 1 &&
    (echoes(effect, choiceOf(edge)) ||
      (isPlain(edge.from.parent?.target ?? {}) &&
        !edge.from.parent?.isRecord &&
        edge.from.parent?.from.screen.url === edge.from.screen.url &&
        edge.from.parent?.target.captions.length !== 0))
  );
}

function subjectOf(edge: Edge, main: Difference | undefined): string {
  const key = main
    ? keysOf(main).at(-1)
    : pathOf(edge.from.screen.url).match(/\p{L}[\p{L}_-]*(?=\/\*|[/#]*$)/u)?.[0];
  return spoken(key ?? "");
}

/** What the rest of the exploration shows of an edge. */
export interface Surroundings {
  /** Its siblings do the same with another value. */
  isOption: boolean;
  /** Rows of records lead to its page, however exploring got there. */
  isOnRecord: boolean;
}

/** Whether a filled form's button only saves a record, and does not also publish or refund it. */
function onlySaves(edge: Edge, main: Difference | undefined, isOnRecord: boolean): boolean {
  const { before, after, edited = [] } = main ?? {};
  if (!edge.attempt || (main && !(before && after))) return false;
  // "Save and add another" is a way to save.
  const senders = edge.from.edges.filter(({ attempt, outcome }) => attempt && outcome?.effect);
  const verbs = new Set(senders.map(({ target }) => wordsOf(target.name)[0]));
  if (isOnRecord && verbs.size === 1) return true;
  const fills = edge.outcome?.fills ?? [];
  const entered = fills.map(({ text }) => spoken(text));
  const wasShown = (key: string): boolean =>
    fills.some(({ field }) => field.edge.element.value === String(before?.[key] || undefined));
  const isUnasked = (key: string): boolean =>
    isLasting(after?.[key]) && !entered.includes(spoken(String(after?.[key])));
  return edited.some(wasShown) && !edited.some(isUnasked);
}

function skillNameOf(
  edge: Edge,
  main: Difference | undefined,
  { option, isEdit }: Record<"option" | "isEdit", boolean>,
): string {
  const opener = edge.from.parent;
  const own = tidied(edge.target.by === "row" ? edge.verb : choiceOf(edge));
  const isOn = stateOf(edge, edge);
  if (isOn !== undefined) {
    const flag = main?.edited.find((field) => typeof main.before?.[field] === "boolean");
    const isRecords = main?.ids.some((id) => id !== undefined);
    return `Turn ${isOn ? "off" : "on"} ${hasWords(own) ? own : isRecords ? spoken(flag ?? "").replace(/^is /, "") : captionOf(edge)}`;
  }
  if (option)
    return `Set ${edge.type === "select" ? tidied(edge.target.name) : opener && (captionOf(opener) || tidied(opener.target.name))}`;
  if (edge.target.role === "radio") return `Set ${captionOf(edge)} to ${own}`;
  if (isEdit) return "Edit";
  const isOpened =
    opener &&
    !opener.isRecord &&
    ["button", "link"].includes(opener.target.role) &&
    hasWords(opener.target.name) &&
    (opener.from.parent ||
      (main && !main.before && edge.attempt) ||
      isDialog(edge.from.screen, opener.from.screen) ||
      isBrowserDialog(edge.from.screen.elements ?? []));
  const buttons = edge.from.edges.filter(
    ({ target, attempt }) => target.role === "button" && !attempt,
  );
  // A dialog's or a form's button says less than the one that opened it.
  if (isOpened && (edge.type === "type" || edge.attempt || buttons.length <= 2))
    return tidied(opener.target.name);
  return edge.type === "type"
    ? `Set ${own || captionOf(edge)}`
    : own || spoken(main?.edited[0] ?? "") || captionOf(edge);
}

/** What a tried edge that wrote is a skill of. */
export function skillOf(
  edge: Edge,
  effect: Effect,
  id: string,
  { isOption: option, isOnRecord }: Surroundings,
): MapSkill {
  const main = mainDifference(edge, effect);
  const { before, after, edited = [] } = main ?? {};
  const fills = edge.outcome?.fills ?? [];
  const set = fills.length > 0 || option ? [] : edited.filter((field) => isLasting(after?.[field]));
  const particular = [
    ...rowsOn(edge).flatMap(({ target }) => target.context),
    ...rowsOn(edge).flatMap((each) => (each.isRecord ? each.target.name : [])),
    ...fills.map(({ text }) => text),
    option ? choiceOf(edge) : "",
  ];
  const own = new Set(particular.flatMap(wordsOf).map(stemOf));
  const said = effect.messages
    .flatMap(wordsOf)
    .filter((word) => !own.has(stemOf(word)) && !/\d/.test(word));
  const fields = (fills.length > 1 ? [] : edited.filter((field) => !/At$|_at$/.test(field))).map(
    spoken,
  );
  const values = set.flatMap((field) =>
    typeof after?.[field] === "string" && !own.has(stemOf(String(after[field]).toLowerCase()))
      ? spoken(String(after[field]))
      : [],
  );
  const alike = effect.differences.filter(
    (each) => main && keysOf(each).join() === keysOf(main).join() && !isTally(each),
  );
  const subject = subjectOf(edge, main);
  const edits = onlySaves(edge, main, isOnRecord);
  const name = skillNameOf(edge, main, { option, isEdit: isOnRecord && edits });
  const isNamed =
    wordsOf(subject).some((word) => wordsOf(name).map(stemOf).includes(stemOf(word))) ||
    !main?.ids.some((each) => each !== undefined);
  return {
    id,
    name: isNamed || !subject ? name : `${name} (${subject})`,
    kind: main && !before ? "create" : main && !after ? "delete" : "change",
    subject,
    words: [...new Set([...fields, ...values, said.join(" ")])].filter(hasWords),
    wordings: [],
    result: main
      ? [
          keysOf(main),
          Boolean(before),
          Boolean(after),
          fills.length > 0 ? "" : edited.filter((field) => set.length === 0 || set.includes(field)),
          set.map((field) => after?.[field]),
        ].join(" ")
      : `${effect.shape} ${name}`,
    edits,
    isBulk: alike.length >= BULK,
  };
}
