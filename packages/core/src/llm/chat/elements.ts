import { type Action, type Box, elementOf, type Screen } from "../../gui/index.ts";
import { type Mark, markNumbers } from "./mark-numbers.ts";

const MOST_ELEMENTS = 200;
const MOST_CHARACTERS = 200;
const MOST_OPTIONS = 30;

type WriteBox = (box: Box) => number[];

function clip(text: string): string {
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
}

/** As JSON, page text cannot end its line or pass for a part of the prompt. */
function describeMark({ number, element }: Mark, writeBox: WriteBox): string {
  const { id, role, text, label, description, row, value, options, states, hints, box } = element;
  const fields = {
    // The history names elements by id.
    id: id === number ? undefined : id,
    ...{ role, text, label, description, row, value },
    ...{ options: options?.slice(0, MOST_OPTIONS), states, hints },
    box: box && writeBox(box),
  };
  return `[${number}] ${JSON.stringify(fields, (_, field) => (typeof field === "string" ? clip(field) : field))}`;
}

/** Without the origin, since the same page on another port must get the same prompt. */
function describePage({ url, title }: Screen): string[] {
  const path = url?.replace(/^\w+:\/\/[^/]*/, "");
  if (!path && !title) return [];
  return [`Page: ${JSON.stringify({ title: title && clip(title), url: path && clip(path) })}`];
}

/** A line for the page, and one for each element. Of too many, those that `actions` aim at come first, then the visible ones. */
export function listElements(
  screen: Screen,
  actions: readonly Action[] = [],
  writeBox: WriteBox = (box) => box.map(Math.round),
): string {
  const marks = markNumbers(screen);
  const targets = actions.map((action) => elementOf(action, screen.elements ?? []));
  const rank = ({ element, visible }: Mark): number =>
    targets.includes(element) ? 2 : Number(visible);
  const listed = new Set(marks.toSorted((a, b) => rank(b) - rank(a)).slice(0, MOST_ELEMENTS));
  const lines = marks.filter((mark) => listed.has(mark)).map((one) => describeMark(one, writeBox));
  const rest = marks.length - listed.size;
  return [
    ...describePage(screen),
    ...lines,
    ...(rest > 0 ? [`${rest} more are left out.`] : []),
  ].join("\n");
}

/** The number of the element that an action is aimed at. */
export function markOf(action: Action, screen: Screen): string | undefined {
  const target = elementOf(action, screen.elements ?? []);
  return markNumbers(screen).find(({ element }) => element === target)?.number;
}
