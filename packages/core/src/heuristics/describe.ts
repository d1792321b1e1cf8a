import { groupBy } from "../common/index.ts";
import type { Element } from "../gui/index.ts";

/** The ways to name an element in words, the plainest first. */
export const styles = ["text", "label", "role", "hint", "row", "neighbour", "order"] as const;
export type Style = (typeof styles)[number];

export interface Description {
  style: Style;
  words: string;
  /** No other element of the screen gets the same words. */
  unique: boolean;
}

/** What surrounds an element. */
export interface Surroundings {
  /** The nearest text before it in reading order. */
  neighbour?: string;
  /** The first text of its list item, table row or card. */
  row?: string;
  /** Its place among the elements of its role, from 1. */
  order: number;
}

const LONGEST_QUOTATION = 60;
const HINTS_NAMED = 3;

/** A text as a description quotes it. */
export function quotable(text: string | undefined): string | undefined {
  return text?.replace(/["“”]/g, "'").slice(0, LONGEST_QUOTATION).trim() || undefined;
}

export function ordinal(count: number): string {
  const teen = count % 100 >= 11 && count % 100 <= 13;
  return `${count}${(!teen && ["th", "st", "nd", "rd"][count % 10]) || "th"}`;
}

export function surroundingsOf(elements: readonly Element[]): Surroundings[] {
  const rowTexts = new Map<string, string>();
  for (const { group, text } of elements) {
    if (group !== undefined && text && !rowTexts.has(group)) rowTexts.set(group, text);
  }
  const seen = new Map<string | undefined, number>();
  let lastText: string | undefined;
  return elements.map(({ role, text, group }) => {
    const order = (seen.get(role) ?? 0) + 1;
    seen.set(role, order);
    const neighbour = lastText;
    lastText = text || lastText;
    return { neighbour, row: group === undefined ? undefined : rowTexts.get(group), order };
  });
}

function wordsByStyle(
  element: Element,
  around: Surroundings | undefined,
): Record<Style, string | undefined> {
  const role = element.role ?? "element";
  const hinted = [...(element.hints ?? []).slice(0, HINTS_NAMED), role].join(" ");
  const [text, label, row, neighbour] = [
    element.text,
    element.label,
    around?.row,
    around?.neighbour,
  ].map(quotable);
  return {
    text: text && `"${text}"`,
    label: label && `the ${role} labelled "${label}"`,
    role: text ? `the ${role} "${text}"` : `the ${role}`,
    hint: hinted === role ? undefined : `the ${hinted}`,
    row: row && row !== text ? `the ${hinted} in the row of "${row}"` : undefined,
    neighbour: neighbour && `the ${role} after "${neighbour}"`,
    order: around && `the ${ordinal(around.order)} ${role}`,
  };
}

/** For each element, every description that it can be given, in the order of `styles`. */
export function describeElements(elements: readonly Element[]): Description[][] {
  const surroundings = surroundingsOf(elements);
  const all = elements.map((element, index) => {
    const byStyle = wordsByStyle(element, surroundings[index]);
    return styles.flatMap((style) => {
      const words = byStyle[style];
      return words ? [{ style, words }] : [];
    });
  });
  // "the button" also fits every button that has a text, so the bare role counts them all.
  const bareRoles = elements
    .filter(({ text }) => quotable(text))
    .map(({ role }) => `the ${role ?? "element"}`);
  const uses = groupBy([...all.flat().map(({ words }) => words), ...bareRoles], (words) => words);
  return all.map((descriptions) =>
    descriptions.map(({ style, words }) => ({
      style,
      words,
      unique: uses.get(words)?.length === 1,
    })),
  );
}
