import { wordsOf } from "../common/index.ts";
import { type Element, hasState } from "../gui/index.ts";
import { WordQuery } from "./query.ts";

/** Scores elements by the share of their words that a sentence has, and by being controls. */
export function relevanceTo(sentence: string): (element: Element) => number {
  const query = new WordQuery(sentence);
  return (element) =>
    2 * query.coverage(wordsOf(element.text)) +
    2 * query.coverage(wordsOf(element.label)) +
    query.coverage(element.hints ?? []) +
    (hasState(element, "editable") ? 2 : 0) +
    (hasState(element, "clickable") ? 1 : 0) -
    (hasState(element, "offscreen") ? 0.5 : 0);
}

/** The `limit` elements that best fit a sentence, in their own order. */
export function shortlist(
  elements: readonly Element[],
  sentence: string,
  limit: number,
): readonly Element[] {
  if (elements.length <= limit) return elements;
  const relevance = relevanceTo(sentence);
  return elements
    .map((element, index) => ({ element, index, score: relevance(element) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .sort((a, b) => a.index - b.index)
    .map(({ element }) => element);
}
