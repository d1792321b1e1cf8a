import { type Element, type ElementState, elementStates } from "@tandem/core/gui";

export const LONGEST_TEXT = 200;
const MOST_HINTS = 8;

export function tidy(text: string | undefined): string | undefined {
  return text?.replace(/\s+/g, " ").trim().slice(0, LONGEST_TEXT).toWellFormed();
}

/** The words in ids and class names, in any casing style. */
export function hintsOf(...names: (string | undefined)[]): string[] {
  const spaced = names.join(" ").replace(/([a-z])([A-Z])/g, "$1 $2");
  return [...new Set(spaced.toLowerCase().match(/[a-z]{2,}/g))].slice(0, MOST_HINTS);
}

export function statesOf(
  flags: Partial<Record<ElementState, boolean | undefined>>,
): ElementState[] {
  return elementStates.filter((state) => flags[state]);
}

/** Sorts from top to bottom, then from left to right, and numbers the elements in that order. */
export function inReadingOrder(elements: readonly Element[]): Element[] {
  return elements
    .toSorted(({ box: a }, { box: b }) => (a && b ? a[1] - b[1] || a[0] - b[0] : 0))
    .map((element, index) => ({ id: String(index), ...element }));
}
