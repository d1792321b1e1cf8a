import type { Grounder, Grounding, GroundingRequest } from "../agents/index.ts";
import { at, sum, wordsOf } from "../common/index.ts";
import { centre, type Element, placeOf } from "../gui/index.ts";
import { ordinal, quotable, type Surroundings, surroundingsOf } from "./describe.ts";
import { WordQuery } from "./query.ts";

/** What a matcher can and cannot make out. Each has blind spots of its own. */
interface MatcherOptions {
  /** Whether a text must be said to the letter, or only share words with the description. */
  texts: "exact" | "loose";
  /** Whether it follows "after" and "in the row of". */
  context: boolean;
  /** How it counts "the 3rd link", if at all. */
  order?: "reading" | "top-down";
}

/** Makes a lead of one cue worth about 0.9 in probability. */
const SHARPNESS = 2.5;

/** Weighs each element by the cues that the description gives, with no trained weights. */
class Matcher implements Grounder {
  constructor(private readonly options: MatcherOptions) {}

  async ground(requests: readonly GroundingRequest[]): Promise<Grounding[]> {
    return requests.map(({ description, screen: { elements = [] } }) => {
      if (elements.length === 0) return {};
      const scores = this.scores(new WordQuery(description), elements);
      const best = scores.reduce((a, b) => Math.max(a, b));
      const confidence = -Math.log(
        sum(scores.map((score) => Math.exp(SHARPNESS * (score - best)))),
      );
      return { ...placeOf(at(elements, scores.indexOf(best))), confidence };
    });
  }

  private scores(query: WordQuery, elements: readonly Element[]): number[] {
    const { texts, context, order } = this.options;
    const bare = new WordQuery(
      query.tokens.flatMap(({ quoted, text }) => (quoted ? [] : text)).join(" "),
    );
    const quotation = query.tokens.find(({ quoted }) => quoted);
    const says = (...words: string[]): boolean =>
      words.some((word) => bare.tokensWith(word).length > 0);
    const fits = (text: string | undefined): number => {
      if (!quotation) return query.coverage(wordsOf(text));
      if (texts === "exact") return Number(quotable(text) === quotation.text);
      return Number(wordsOf(quotable(text)).join() === quotation.words.join());
    };
    const named = (element: Element, { neighbour, row }: Surroundings): number => {
      if (context && says("row")) return fits(row);
      if (context && says("after")) return fits(neighbour);
      return says("labelled")
        ? fits(element.label)
        : Math.max(fits(element.text), 0.8 * fits(element.label));
    };
    const surroundings = surroundingsOf(elements);
    const counted =
      order === "top-down" ? topDownOrder(elements) : surroundings.map((around) => around.order);

    return elements.map(
      (element, index) =>
        2 * named(element, at(surroundings, index)) +
        2 * bare.coverage(wordsOf(element.role)) +
        0.5 * (element.hints ?? []).slice(0, 3).filter((hint) => says(hint)).length +
        (order && says(ordinal(at(counted, index))) ? 1.5 : 0),
    );
  }
}

/** Each element's place among those of its role, by position rather than by reading order. */
function topDownOrder(elements: readonly Element[]): number[] {
  const middle = ({ box }: Element): readonly [number, number] => (box ? centre(box) : [0, 0]);
  const sorted = elements.toSorted(
    (a, b) => middle(a)[1] - middle(b)[1] || middle(a)[0] - middle(b)[0],
  );
  const orders = new Map(
    surroundingsOf(sorted).map(({ order }, index) => [at(sorted, index), order]),
  );
  return elements.map((element) => orders.get(element) ?? 0);
}

/** Grounders that need no model, for Co-EPG's first verifiers and its fixed reward grounders. */
export const matchers: ReadonlyMap<string, Grounder> = new Map([
  ["matcher:literal", new Matcher({ texts: "exact", context: false, order: "reading" })],
  ["matcher:contextual", new Matcher({ texts: "exact", context: true })],
  ["matcher:spatial", new Matcher({ texts: "loose", context: true, order: "top-down" })],
]);
