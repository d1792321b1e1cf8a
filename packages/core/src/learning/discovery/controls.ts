import { at, groupBy } from "../../common/index.ts";
import { type Element, hasState, type Screen } from "../../gui/index.ts";
import {
  areAlike,
  type Description,
  describe,
  hasWords,
  isEntry,
  isPlain,
  type Locator,
  lasting,
  nameOf,
  overlapOf,
  rowAt,
} from "./locator.ts";

/** A row with this many texts is a record, and not an item of a menu. */
const RECORD_TEXTS = 3;
const MOST_OPTIONS = 200;

/** One thing that can be done on a screen. */
export interface Control {
  type: "click" | "select" | "type";
  element: Element;
  /** Its place in reading order. */
  index: number;
  target: Locator;
  /** For `select`. */
  option?: string;
  /** Shared by the like controls of a list or a menu. */
  family: string;
  /** Its name without the words of its row: "Edit" for "Edit Ann Lee". */
  verb: string;
  /** Its name is a record's own, and says nothing of what it does. */
  isRecord: boolean;
  /** How its row is drawn and what it offers. Records of one variant usually behave alike. */
  variant: string[];
  /** The heading that it comes under. */
  section: string;
}

/** It would end the stored sign-in, which no reset brings back. */
const SIGNS_OUT = /\b(log ?(out|off)|sign ?out)\b/i;

/** The cross of a dialog or of a passing message. */
const closes = ({ text, hints = [] }: Element): boolean =>
  !hasWords(text) && (hints.includes("close") || hints.includes("dismiss"));

const isUsable = (element: Element): boolean =>
  hasState(element, "clickable") &&
  !closes(element) &&
  !hasState(element, "disabled") &&
  element.role !== "region" &&
  !SIGNS_OUT.test(nameOf(element));

/** Equal for a control before and after it was selected, switched or drawn again. */
function keyAt(elements: readonly Element[], index: number): string {
  const element = at(elements, index);
  const name = nameOf(element);
  const sort = `${element.role} ${element.hints?.[0]}`;
  const before = elements[index - 1] ?? {};
  const showsValue =
    isPlain(element) &&
    element.group !== undefined &&
    before.group === element.group &&
    before.role === "text" &&
    !hasState(before, "clickable");
  if (showsValue) return `${sort} after ${before.text} ${elements[index - 2]?.text}`;
  if (element.role === "link" || isPlain(element)) return `${sort} ${name}`;
  const row = rowAt(elements, index).filter((mate) => isPlain(mate) && hasWords(mate.text));
  const lead = row.slice(0, row.length >= RECORD_TEXTS ? 2 : 1).map(nameOf);
  return `${sort} ${lasting(name)} ${isEntry(element) ? "" : lead}`;
}

/** A menu's items share one group, and so have no row of their own. */
const areListed = (element: Element, row: readonly Element[]): boolean =>
  element.role !== "cell" &&
  row.some((mate) => areAlike(mate, element) && !isSameLine(mate, element));

const keysKept = new WeakMap<Screen, Map<string, Element[]>>();

/** A screen's usable elements by their keys, the covered ones first. */
function keysOf(screen: Screen): Map<string, Element[]> {
  const known = keysKept.get(screen);
  if (known) return known;
  const { elements = [] } = screen;
  const keyed = elements
    .flatMap((element, index) =>
      isUsable(element) ? { element, key: keyAt(elements, index) } : [],
    )
    .sort(
      (a, b) => Number(hasState(b.element, "covered")) - Number(hasState(a.element, "covered")),
    );
  const keys = new Map(
    [...groupBy(keyed, ({ key }) => key)].map(([key, own]) => [
      key,
      own.map((each) => each.element),
    ]),
  );
  keysKept.set(screen, keys);
  return keys;
}

/** The buttons that wait for their form to be filled in. */
export const waitingButtons = ({ elements = [] }: Screen): Element[] =>
  elements.filter(
    (each) => each.role === "button" && hasState(each, "disabled") && hasWords(each.text),
  );

/** The usable elements that none of the earlier screens had. */
export function newElements(screen: Screen, earlier: readonly Screen[]): Element[] {
  const before = earlier.map(keysOf);
  return [...keysOf(screen)].flatMap(([key, own]) =>
    own.slice(Math.max(0, ...before.map((keys) => keys.get(key)?.length ?? 0))),
  );
}

/** They differ in no more than a switch or a chosen option. */
export function isSameScreen(screen: Screen, known: Screen): boolean {
  if (screen.url !== known.url) return false;
  const [added, removed] = [newElements(screen, [known]), newElements(known, [screen])];
  return added.length <= removed.length && removed.length <= 2 && !isDialog(screen, known);
}

/** A menu covers a few things, and a dialog most of what was in view. */
export function isDialog(screen: Screen, earlier: Screen): boolean {
  const inView = ({ elements = [] }: Screen, isCovered: boolean): number =>
    elements.filter(
      (each) => !hasState(each, "offscreen") && hasState(each, "covered") === isCovered,
    ).length;
  return inView(screen, true) - inView(earlier, true) > inView(earlier, false) / 2;
}

/** One only adds to the other, as an open menu does to its page. */
export const isAddition = (screen: Screen, earlier: Screen): boolean =>
  screen.url === earlier.url &&
  newElements(earlier, [screen]).length <= 2 &&
  !isDialog(screen, earlier);

function isSameLine({ box: a }: Element, { box: b }: Element): boolean {
  return a !== undefined && b !== undefined && a[1] < b[3] && b[1] < a[3];
}

/** Every text and icon of a clickable row has the pointer cursor. One of them stands for all. */
function standIns(elements: readonly Element[], chosen: ReadonlySet<Element>): number[] {
  const runs: number[][] = [];
  for (const [index, element] of elements.entries()) {
    if (!(isUsable(element) || chosen.has(element)) || hasState(element, "covered")) continue;
    const next = elements[index + 1];
    const startsMenu = next !== undefined && areAlike(element, next) && !isSameLine(element, next);
    const run = runs.at(-1) ?? [];
    const [first, last] = [elements[run[0] ?? -1], elements[run.at(-1) ?? -1]];
    const isJoined =
      first !== undefined &&
      last !== undefined &&
      run.at(-1) === index - 1 &&
      isPlain(last) &&
      isPlain(element) &&
      (element.role === "cell" ||
        !(areAlike(first, element) || startsMenu || areListed(element, [last]))) &&
      ((element.group !== undefined && element.group === last.group) ||
        (isSameLine(last, element) && !(hasWords(last.text) && hasWords(element.text))));
    if (isJoined) run.push(index);
    else runs.push([index]);
  }
  // An icon font draws a lower-case word as a picture.
  const reads = (index: number): boolean =>
    hasWords(elements[index]?.text) && !/^[a-z_]+$/.test(elements[index]?.text ?? "");
  const isChosen = (run: number[]): boolean =>
    (run.some(reads) ? run.filter(reads) : run).some((index) => chosen.has(at(elements, index)));
  return runs.filter(isChosen).map((run) => run.find(reads) ?? at(run, 0));
}

/** A control's element, before it is set beside its likes. */
interface Sighting {
  index: number;
  element: Element;
  seen: Description;
  row: readonly Element[];
  family: string;
}

const rowsIn = (likes: readonly Sighting[]): number =>
  new Set(likes.map(({ seen }) => seen.context.join())).size;
function verbOf({ name, context }: Pick<Description, "name" | "context">): string {
  const own = context.find((text) => text.length > 2 && text !== name && name.includes(text));
  return own === undefined ? name : name.replace(own, "");
}

const nameKeyOf = ({ seen }: Sighting): string => `${seen.role} ${verbOf(seen)} ${seen.hints[0]}`;
const columnKeyOf = ({ family, row, element }: Sighting): string =>
  `${family} ${row.indexOf(element)}`;
const isFull = ({ seen }: Sighting): boolean => seen.context.length + 1 >= RECORD_TEXTS;

/** Whether it opens its row's record. `column` holds it and its likes in the other rows. */
function isRecord(sighting: Sighting, column: readonly Sighting[]): boolean {
  const { element, row } = sighting;
  const mates = row.filter((mate) => mate !== element);
  if (!(isPlain(element) || element.role === "link") || areListed(element, mates)) return false;
  const varies = new Set(column.map(({ seen }) => seen.name)).size > 1;
  const next = row[row.indexOf(element) + 1] ?? {};
  const runsOn =
    isPlain(element) && isPlain(next) && hasState(next, "clickable") && hasWords(next.text);
  if (row.some(({ role }) => role === "cell") && rowsIn(column) > 1)
    return varies || (runsOn && !areAlike(element, next));
  if (element.role === "link")
    return (
      (isFull(sighting) || row[0]?.role === "checkbox") &&
      varies &&
      column.length > 2 &&
      !row.every(({ role }) => role === "link")
    );
  // A setting's row starts with its label, and a record's with what can be clicked.
  const isLabelled = row
    .slice(0, row.indexOf(element))
    .some((mate) => hasWords(mate.text) && !hasState(mate, "clickable"));
  return isFull(sighting) && !isLabelled && (varies || runsOn || column.length === 1);
}

function variantOf({ row, seen }: Sighting): string[] {
  const context = [seen.name, ...seen.context];
  const offered = row
    .filter((mate) => !isPlain(mate) && mate.role !== "link")
    .map((mate) => verbOf({ name: nameOf(mate), context }));
  // In a table, a text that is drawn apart from its cell is mostly a status.
  const isTable = row.some(({ role }) => role === "cell");
  const badges = row
    .filter(
      (mate) =>
        isTable && mate.role === "text" && !/\d/.test(nameOf(mate)) && nameOf(mate) !== seen.name,
    )
    .map(nameOf);
  return [
    ...new Set([
      ...row.flatMap(({ hints = [] }) => hints),
      ...offered.map(lasting),
      ...badges.slice(-1),
    ]),
  ].sort();
}

/** The controls among some of a screen's elements, in reading order. A list gives one for each option. */
export function controlsOf({ elements = [] }: Screen, among: readonly Element[]): Control[] {
  const all = standIns(elements, new Set(among)).map((index): Sighting => {
    const [element, seen] = [at(elements, index), describe(elements, index)];
    const family = [seen.role, ...seen.hints, hasState(element, "checked")].join(" ");
    return { index, element, seen, row: rowAt(elements, index), family };
  });
  const [byName, byColumn] = [groupBy(all, nameKeyOf), groupBy(all, columnKeyOf)];
  const twins = groupBy(all, ({ seen }) => JSON.stringify(seen));
  const records = new Set(
    all.filter((each) => isRecord(each, byColumn.get(columnKeyOf(each)) ?? [])),
  );
  const repeated = new Set(all.filter((each) => rowsIn(byName.get(nameKeyOf(each)) ?? []) > 1));
  // A button that only one row has is that row's all the same.
  const listed = new Set(
    [...records, ...repeated]
      .filter((each) => (isFull(each) && !isPlain(each.element)) || records.has(each))
      .map(({ row }) => row[0]),
  );

  return all.flatMap((each): Control[] => {
    const { index, element, seen, row, family } = each;
    const isInRow =
      records.has(each) ||
      repeated.has(each) ||
      (listed.has(row[0]) && !isPlain(element) && element.role !== "link");
    const nth = twins.get(JSON.stringify(seen))?.indexOf(each) ?? 0;
    const heading = elements.findLast((other, place) => place < index && other.role === "heading");
    const control: Omit<Control, "type"> = {
      element,
      index,
      target: { ...seen, by: isInRow && !isEntry(element) ? "row" : "name", nth },
      family,
      verb: verbOf(seen),
      isRecord: records.has(each),
      variant: variantOf(each),
      section: nameOf(heading ?? {}),
    };
    if (!element.options) return [{ ...control, type: isEntry(element) ? "type" : "click" }];
    const list = `${family} ${seen.name} ${nth}`;
    return element.options
      .slice(0, MOST_OPTIONS)
      .map((option) => ({ ...control, type: "select", option, family: list }));
  });
}

/** Without the buttons that a known row shows only while the pointer happens to rest on it. */
export function withoutHovering(
  controls: readonly Control[],
  screen: Screen,
  fresh: readonly Element[],
  clicked?: Locator,
): Control[] {
  return controls.filter(({ index, target }) => {
    const texts = rowAt(screen.elements ?? [], index).filter(
      (mate) => isPlain(mate) && hasState(mate, "clickable") && hasWords(mate.text),
    );
    const isInOldRow =
      target.role === "button" &&
      texts.length >= RECORD_TEXTS &&
      !texts.some((text) => fresh.includes(text));
    return (
      !isInOldRow ||
      (clicked?.role === "button" && overlapOf(clicked.context, target.context) > 0.5)
    );
  });
}
