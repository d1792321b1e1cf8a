import { at, groupBy, range, stemOf, sum, wordsOf } from "@tandem/core/common";
import type { Element } from "@tandem/core/gui";
import type { WordQuery } from "@tandem/core/heuristics";
import { likenessesOf, type Meanings } from "./meanings.ts";
import type { Scene } from "./scene.ts";

/** Where a sentence speaks of an element: a run of tokens, both ends included. */
export interface Reference {
  first: number;
  last: number;
}

/** The encoder gives unrelated words a cosine of about this. */
const UNRELATED = 0.3;
const ALIKE = 0.5;

export const tokensOf = ({ first, last }: Reference): number[] => range(last - first + 1, first);

/** The run of the sentence's words that has the most letters of a name, in any order. */
function longestRun({ tokens }: WordQuery, name: string | undefined): Reference | undefined {
  const stems = new Set(wordsOf(name).map(stemOf));
  let best: Reference | undefined;
  let [first, letters, most] = [0, 0, 0];
  for (const [last, { words, text, closes }] of tokens.entries()) {
    const fits = words.length > 0 && words.every((word) => stems.has(stemOf(word)));
    if (fits) letters += text.length;
    if (letters > most) [best, most] = [{ first, last }, letters];
    if (!fits || closes) [first, letters] = [last + 1, 0];
  }
  return best;
}

/**
 * Marks the names that a sentence says in part, or in other words, and the rows that it speaks of.
 * Returns where it speaks of each element.
 */
export function addLooseAgreement(
  scene: Scene,
  query: WordQuery,
  meanings: Meanings,
  itemOf: ReadonlyMap<Element, number>,
): Map<Element, Reference> {
  const references = new Map<Element, Reference>();
  const likenesses = likenessesOf(meanings);
  for (const [token, vector] of meanings.tokens.entries()) scene.meanings[token] = vector;

  for (const [element, item] of itemOf) {
    const features = at(scene.items, item);
    scene.meanings[item] = meanings.names.get(element);
    const name = element.label ?? element.text;
    const run = query.mentionOf(name) ?? longestRun(query, name);
    for (const token of run ? tokensOf(run) : []) scene.link("same-word", item, token);
    const options = element.options ?? [];
    features.add(
      "shared:options",
      Math.max(0, ...options.map((each) => query.coverage(wordsOf(each)))),
    );

    const like = likenesses.get(element);
    const isAlike = like !== undefined && like.cosine >= ALIKE;
    if (like && like.cosine > UNRELATED) {
      const strength = (2 * (like.cosine - UNRELATED)) / (1 - UNRELATED);
      features.add("like", strength).add("like:mutual", like.mutual && strength);
      for (const token of isAlike ? tokensOf(like) : []) {
        scene.link("like", item, token);
        if (like.mutual) at(scene.items, token).set(`like:${element.role}`, strength);
      }
    }
    const reference = run ?? (isAlike && like.mutual ? like : undefined);
    if (reference) references.set(element, reference);
  }

  const all = [...references].filter(([element]) => meanings.names.has(element));
  for (const [element, { first, last }] of references) {
    const isOutdone = all.some(
      ([, other]) =>
        other.first <= first && last <= other.last && other.last - other.first > last - first,
    );
    at(scene.items, itemOf.get(element) ?? 0)
      .add("referred:at", first / query.tokens.length)
      .add("referred:words", Math.min(last - first + 1, 4) / 2)
      .add("referred:outdone", isOutdone);
  }
  addRows(scene, query, itemOf);
  return references;
}

/** Of controls that are alike but for their row, marks those whose row the sentence says most of. */
function addRows(scene: Scene, query: WordQuery, itemOf: ReadonlyMap<Element, number>): void {
  const inRows = [...itemOf].flatMap(([{ role, text, label, hints, row }, item]) => {
    const said = sum(wordsOf(row).map((word) => query.coverage([word]) * word.length));
    return row ? { kind: `${role} ${text ?? label ?? hints?.[0]}`, item, said } : [];
  });
  for (const likes of groupBy(inRows, ({ kind }) => kind).values()) {
    const most = Math.max(...likes.map(({ said }) => said));
    for (const { item, said } of most > 0 ? likes : [])
      at(scene.items, item).add(said === most ? "row:most-said" : "row:less-said");
  }
}
