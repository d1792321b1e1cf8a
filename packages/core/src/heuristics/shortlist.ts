import { groupBy, sum } from "../common/index.ts";
import { type Element, hasState } from "../gui/index.ts";
import { type Block, blocksOf, stemsOf } from "./blocks.ts";
import { isControl, isField } from "./controls.ts";

/** The share of the room that goes to what the sentence names, before forms and navigation get theirs. */
const NAMED_SHARE = 1 / 3;
/** So many rows of a list show what it is, and are kept as navigation is. */
const SAMPLE_ROWS = 2;

/** How well each element's words fit a sentence. A word counts less the more blocks have it. */
function fitsOf(blocks: readonly Block[], sentence: string): Map<Element, number> {
  const said = new Set(stemsOf(sentence));
  const read = blocks.map(({ elements, shared }) =>
    elements.map((element) => {
      const { text, label, hints = [] } = element;
      const parts = [text, label, hints.join(" ")].map((words) => {
        const stems = stemsOf(words).filter((stem) => !shared.has(stem));
        return { length: stems.length, said: stems.filter((stem) => said.has(stem)) };
      });
      return { element, parts };
    }),
  );
  const uses = groupBy(
    read.flatMap((block) => [
      ...new Set(block.flatMap(({ parts }) => parts.flatMap((part) => part.said))),
    ]),
    (stem) => stem,
  );
  const weightOf = (stem: string): number => 1 / Math.log2(1 + (uses.get(stem)?.length ?? 1));
  return new Map(
    read.flat().map(({ element, parts }) => {
      const [text = 0, label = 0, hints = 0] = parts.map(
        (part) => sum(part.said.map(weightOf)) / (part.length || 1),
      );
      return [element, 2 * text + 2 * label + hints];
    }),
  );
}

const takesEntry = (element: Element): boolean => isField(element) || element.options !== undefined;

/** How likely an element is to be acted on, whatever the sentence. */
function usefulness(element: Element): number {
  const isAway = hasState(element, "offscreen") || hasState(element, "concealed");
  return (
    (takesEntry(element) ? 2 : 0) + (hasState(element, "clickable") ? 1 : 0) - (isAway ? 0.5 : 0)
  );
}

/** Scores a screen's elements by how they fit a sentence, and by being controls. */
export function relevanceOf(elements: readonly Element[], sentence: string): Map<Element, number> {
  const fits = fitsOf(blocksOf(elements), sentence);
  return new Map([...fits].map(([element, fit]) => [element, fit + usefulness(element)]));
}

/** The rows of a long form look like a list's, but each has a field with a name of its own. */
function isFormOrNavigation({ elements, position = 0, shared }: Block): boolean {
  const isOwnField = (element: Element): boolean => {
    const stems = stemsOf(element.label);
    return takesEntry(element) && stems.length > 0 && !stems.some((stem) => shared.has(stem));
  };
  return position < SAMPLE_ROWS ? elements.some(isControl) : elements.some(isOwnField);
}

/**
 * At most `limit` elements, in their own order and with no row split: first what the sentence
 * names, then forms and navigation, and then the rest by how it fits.
 */
export function shortlist(
  elements: readonly Element[],
  sentence: string,
  limit: number,
): readonly Element[] {
  if (elements.length <= limit) return elements;
  const blocks = blocksOf(elements, limit);
  const fits = fitsOf(blocks, sentence);
  const fitOf = (block: Block): number => sum(block.elements.map((each) => fits.get(each) ?? 0));
  const useOf = (block: Block): number => Math.max(...block.elements.map(usefulness));

  const kept = new Set<Element>();
  const keepBest = (among: Block[], score: (block: Block) => number, enough = limit): void => {
    const scored = among.map((block) => ({ block, score: score(block) }));
    for (const { block } of scored.sort((a, b) => b.score - a.score)) {
      if (kept.size >= enough) return;
      if (kept.size + block.elements.length > limit) continue;
      for (const element of block.elements) kept.add(element);
    }
  };
  const named = blocks.filter((block) => fitOf(block) > 0);
  keepBest(named, (block) => fitOf(block) * (useOf(block) > 0 ? 2 : 1), NAMED_SHARE * limit);
  keepBest(blocks.filter(isFormOrNavigation), (block) => fitOf(block) + useOf(block));
  // A page's own texts, such as its heading or a message, go before rows that nothing names.
  const isApart = ({ position }: Block): boolean => position === undefined;
  keepBest(blocks, (block) => 10 * fitOf(block) + (isApart(block) ? 1 : useOf(block) / 10));
  return elements.filter((element) => kept.has(element));
}
