import { z } from "zod";
import { type Element, hasState, type Screen } from "../../gui/index.ts";

const LONGEST_TEXT = 100;
/** In elements. A larger group is a form or a panel, whose parts say little about each other. */
const LARGEST_ROW = 24;
const MOST_CONTEXT = 10;
const MOST_CAPTIONS = 2;
/** A row is known again by this share of its texts, since times and counts change by themselves. */
const SAME_ROW = 0.6;
/** A page may make any of these clickable. Every other role is a control's. */
const PLAIN_ROLES = ["text", "cell", "heading", "image", "box", "region", "alert"];

const texts = z.array(z.string());

/** How to find an element again, on a screen that may have changed a little. */
export const locatorSchema = z.object({
  role: z.string(),
  name: z.string(),
  hints: texts,
  /** The texts of its row, card or list item. */
  context: texts,
  /** Its placeholder or tooltip, and the plain texts right before it. */
  captions: texts,
  /** What it is known by: its row, where many look like it, or its captions, where it shows a value. */
  by: z.enum(["name", "row", "captions"]),
  /** Which of those that fit equally well. */
  nth: z.int(),
});
export type Locator = z.infer<typeof locatorSchema>;
export type Description = Omit<Locator, "by" | "nth">;

export const hasWords = (text = ""): boolean => /[\p{L}\p{N}]/u.test(text);
export const isPlain = ({ role = "" }: Pick<Element, "role">): boolean =>
  PLAIN_ROLES.includes(role);
export const isEntry = (element: Element): boolean =>
  hasState(element, "editable") || element.options !== undefined;
export const isSearch = ({
  role,
  name,
  hints,
}: Pick<Locator, "role" | "name" | "hints">): boolean =>
  role === "searchbox" || /search/i.test([name, ...hints].join());
/** Without the counts and numbers that change by themselves. */
export const lasting = (name: string): string => name.replace(/\d+/g, "#");

const short = (text = ""): string => text.slice(0, LONGEST_TEXT).toWellFormed();
export const nameOf = (element: Element): string =>
  short(element.label || (isEntry(element) ? "" : element.text || element.description));

/** Two of one list. A state such as "selected" adds a class to one of them. */
export function areAlike(a: Pick<Element, "role" | "hints">, b: typeof a): boolean {
  const [own, theirs] = [a.hints ?? [], b.hints ?? []];
  const isWithin = (some: string[], all: string[]): boolean =>
    some.length >= all.length - 2 && some.every((hint) => all.includes(hint));
  return a.role === b.role && (isWithin(own, theirs) || isWithin(theirs, own));
}

/** The share of all their items that both have. */
export function overlapOf(a: readonly string[], b: readonly string[]): number {
  const all = new Set([...a, ...b]).size;
  return all === 0 ? 1 : (new Set(a).size + new Set(b).size - all) / all;
}

/** The elements of a row, a card or a list item, or else the element alone. */
export function rowAt(elements: readonly Element[], index: number): readonly Element[] {
  const group = elements[index]?.group;
  let [start, end] = [index, index + 1];
  while (group !== undefined && elements[start - 1]?.group === group) start--;
  while (group !== undefined && elements[end]?.group === group) end++;
  return end - start > LARGEST_ROW ? elements.slice(index, index + 1) : elements.slice(start, end);
}

function captionsAt(elements: readonly Element[], index: number): string[] {
  const element = elements[index] ?? {};
  const captions: string[] = [];
  let place = index - 1;
  while (element.role === "radio" && elements[place]?.role === "radio") place--;
  for (let before = elements[place]; captions.length < MOST_CAPTIONS; before = elements[--place]) {
    if (!before?.text || !isPlain(before) || hasState(before, "clickable")) break;
    if (captions.length > 0 && before.group !== element.group) break;
    captions.unshift(before.text);
  }
  return [...captions, element.description].filter(hasWords).map(short);
}

export function describe(elements: readonly Element[], index: number): Description {
  const element = elements[index] ?? {};
  const isText = (mate: Element): boolean =>
    mate !== element &&
    (mate.role === "cell" || mate.role === "link" || (isPlain(mate) && !areAlike(mate, element)));
  const mates = rowAt(elements, index).filter(isText).map(nameOf).filter(hasWords);
  const context = mates.length > 0 ? mates : [element.row].filter(hasWords).map(short);
  return {
    role: element.role ?? "",
    name: nameOf(element),
    hints: element.hints ?? [],
    context: [...new Set(context)].slice(0, MOST_CONTEXT),
    captions: captionsAt(elements, index),
  };
}

export const textsOf = ({ name, context }: Pick<Locator, "name" | "context">): string[] =>
  [name, ...context].filter(hasWords);

/** Nothing if it cannot be the one. */
function fitOf(locator: Omit<Locator, "nth">, seen: Description): number | undefined {
  const hints = overlapOf(locator.hints, seen.hints);
  const captions = overlapOf(locator.captions, seen.captions);
  const isNamed = lasting(locator.name) === lasting(seen.name);
  if (locator.by === "captions")
    return hints >= 0.5 && captions > 0 ? hints + 2 * captions : undefined;
  if (locator.by === "name") {
    if (!isNamed || (!locator.name && hints < 0.5)) return undefined;
    const same = Number(locator.name === seen.name);
    return 2 * hints + same + captions + overlapOf(locator.context, seen.context);
  }
  const [wanted, shown] = [textsOf(locator), textsOf(seen)];
  const share = wanted.filter((text) => shown.includes(text)).length / (wanted.length || 1);
  // A switch or a star shows its state in its classes or its sign, and its row's other buttons differ in both.
  const isSame = (isNamed && (locator.name !== "" || hints >= 0.5)) || areAlike(locator, seen);
  if (!isSame || (wanted.length > 0 && share < SAME_ROW)) return undefined;
  return 4 * share + hints + Number(isNamed) + captions / 2;
}

/** All that fit best, in reading order. `accepts` narrows them by their texts. */
export function fitting(
  locator: Omit<Locator, "nth">,
  { elements = [] }: Screen,
  accepts: (texts: string[]) => boolean = () => true,
): Element[] {
  const found = elements.flatMap((element, index) => {
    if (element.role !== locator.role || hasState(element, "disabled")) return [];
    if (hasState(element, "covered") || !hasState(element, "clickable")) return [];
    const seen = describe(elements, index);
    const fit = accepts(textsOf(seen)) ? fitOf(locator, seen) : undefined;
    return fit === undefined ? [] : { element, fit };
  });
  const best = Math.max(...found.map(({ fit }) => fit));
  return found.filter(({ fit }) => fit === best).map(({ element }) => element);
}

export function locate(
  locator: Locator,
  screen: Screen,
  accepts?: (texts: string[]) => boolean,
): Element | undefined {
  const found = fitting(locator, screen, accepts);
  return found.length === 1 ? found[0] : found[locator.nth];
}
