import { at, groupBy, wordsOf } from "@tandem/core/common";
import { area, type Box, centre, contains, type Element, type Screen } from "@tandem/core/gui";
import {
  cuesOf,
  likesAmong,
  type Mention,
  namedGroups,
  quotable,
  type WordQuery,
} from "@tandem/core/heuristics";
import type { Card } from "../card.ts";
import { addLooseAgreement, type Reference } from "./loose-agreement.ts";
import { meaningsOf, NO_MEANINGS } from "./meanings.ts";
import { Features, Scene } from "./scene.ts";

/** More elements than this are ranked down first: attention costs their square. */
export const MAX_ELEMENTS = 128;
const ORDERS_NAMED = 10;

export interface ScreenScene {
  scene: Scene;
  /** Tokens are the first items; element `n` is the item `firstElement + n`. */
  firstElement: number;
  references: ReadonlyMap<Element, Reference>;
}

/** What planner and grounder both read: a sentence, a screen, and where the two agree. */
export async function sentenceAndScreen(
  query: WordQuery,
  screen: Screen,
  elements: readonly Element[],
  card: Card,
): Promise<ScreenScene> {
  const scene = new Scene();
  addTokens(scene, query);
  const firstElement = scene.items.length;
  for (const element of elements) {
    const item = scene.addItem(ownFeatures(element, screen));
    addAgreement(scene, query, element, item);
  }
  scene.chain(firstElement, elements.length);
  const placed = elements.map((element, index) => ({ element, item: firstElement + index }));
  addGroups(scene, query, placed);
  const itemOf = (element: Element): number => firstElement + elements.indexOf(element);
  addOrder(scene, elements, itemOf);
  addLayout(scene, placed);
  if (!card.network.without?.includes("cues")) addCues(scene, query, elements, itemOf);
  const meanings = card.meanings ? await meaningsOf(query, elements) : NO_MEANINGS;
  const items = new Map(placed.map(({ element, item }) => [element, item]));
  return { scene, firstElement, references: addLooseAgreement(scene, query, meanings, items) };
}

type Placed = { element: Element; item: number };
type ItemOf = (element: Element) => number;

function addTokens(scene: Scene, { tokens }: WordQuery): void {
  for (const [index, token] of tokens.entries()) {
    const features = new Features()
      .add("token")
      .add("position", index / tokens.length)
      .add("quoted", token.quoted)
      .add("closes", token.closes)
      .add("capital", !token.opens && /^\p{Lu}/u.test(token.text))
      .add("digits", /\d/.test(token.text))
      .add("negative", /^-\d/.test(token.text))
      .addWords("word", token.words);
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    if (before && !before.quoted) features.add(`before:${before.words.at(-1)}`);
    if (after && !after.quoted) features.add(`after:${after.words[0]}`, 0.5);
    scene.addItem(features);
  }
  scene.chain(0, tokens.length);
}

function ownFeatures(element: Element, { width = 1000, height = 1000 }: Screen): Features {
  const features = new Features()
    .add("element")
    .add(`role:${element.role ?? "none"}`)
    .add("has-text", Boolean(element.text))
    .add("has-label", Boolean(element.label))
    .add("has-value", Boolean(element.value))
    .add("text:digits", /\d/.test(element.text ?? "") && !/\p{L}/u.test(element.text ?? ""))
    .add("text:character", element.text?.length === 1)
    .add("scrolled:top", element.scrolled === 0)
    .add("scrolled:bottom", element.scrolled === 1)
    .addWords("word", element.text ? wordsOrSign(element.text) : [])
    .addWords("word", wordsOf(element.label))
    .addWords("hint", element.hints ?? []);
  for (const state of element.states ?? []) features.add(`state:${state}`);
  if (!element.box) return features;

  const bounded = (share: number): number => Math.max(-0.5, Math.min(1.5, share));
  const [x, y] = centre(element.box);
  const [x1, y1, x2, y2] = element.box;
  return features
    .add("x", bounded(x / width))
    .add("y", bounded(y / height))
    .add("width", bounded((x2 - x1) / width))
    .add("height", bounded((y2 - y1) / height))
    .add(`size:${Math.round(2 * Math.log2(Math.max(y2 - y1, 1)))}`, 0.5);
}

/** A caption such as "+" or ">" has no words, and is known by itself. */
function wordsOrSign(text: string): string[] {
  const words = wordsOf(text);
  return words.length > 0 ? words : [text];
}

/** Marks how closely the sentence says a text, under the name of the field that holds it. */
export function addMention(features: Features, field: string, mention: Mention | undefined): void {
  if (!mention) return;
  features
    .add(`said:${field}`)
    .add(`said-exactly:${field}`, mention.exact)
    .add(`quoted-exactly:${field}`, mention.exact && mention.quoted);
}

function addAgreement(scene: Scene, query: WordQuery, element: Element, item: number): void {
  const features = at(scene.items, item);
  for (const field of ["text", "label", "value"] as const) {
    const text = element[field];
    if (!text) continue;
    features.add(`shared:${field}`, query.coverage(wordsOf(text)));
    const mention = query.mentionOf(text) ?? query.mentionOf(quotable(text));
    addMention(features, field, mention);
    if (!mention) continue;
    const before = query.tokens[mention.first - 1]?.words.at(-1);
    if (before) features.add(`before:${before}`, 0.5);
    for (let token = mention.first; token <= mention.last; token++) {
      scene.link(`same-${field}`, item, token);
      at(scene.items, token).set(`found:${field}`, 1).set(`found:${element.role}`, 1);
      if (mention.exact) at(scene.items, token).set(`found-exactly:${field}`, 1);
    }
  }
  const hints = element.hints ?? [];
  features.add("shared:role", query.coverage(wordsOf(element.role)));
  features.add("shared:hints", query.coverage(hints));
  features.add("said:first-hint", query.coverage(hints.slice(0, 1)));
  for (const token of hints.flatMap((hint) => query.tokensWith(hint)))
    scene.link("same-hint", item, token);
}

function addGroups(scene: Scene, query: WordQuery, placed: readonly Placed[]): void {
  const named = namedGroups(
    query,
    placed.map(({ element }) => element),
  );
  for (const [group, members] of groupBy(placed, ({ element }) => element.group)) {
    if (group === undefined) continue;
    for (const [index, { item }] of members.entries()) {
      at(scene.items, item).add("in-said-group", named.has(group));
      for (const earlier of members.slice(0, index)) scene.link("same-group", item, earlier.item);
    }
  }
}

/** An element's place among its likes, such as the second result of a list. */
function addOrder(scene: Scene, elements: readonly Element[], itemOf: ItemOf): void {
  for (const likes of likesAmong(elements).filter(({ length }) => length > 1)) {
    for (const [index, element] of likes.entries()) {
      at(scene.items, itemOf(element))
        .add(`order:${Math.min(index + 1, ORDERS_NAMED)}`)
        .add("order:last", index === likes.length - 1);
    }
  }
}

/** Which elements share a line, and which lie on a larger one. */
function addLayout(scene: Scene, placed: readonly Placed[]): void {
  const level = (a: Box, b: Box): boolean =>
    Math.abs(centre(a)[1] - centre(b)[1]) <= Math.min(a[3] - a[1], b[3] - b[1]) / 2;
  const boxed = placed.flatMap(({ element: { box, role }, item }) =>
    box && role !== "region" ? { box, item } : [],
  );
  for (const [index, one] of boxed.entries()) {
    for (const other of boxed.slice(0, index)) {
      if (level(one.box, other.box)) scene.link("same-line", one.item, other.item);
      const [small, large] = area(one.box) < area(other.box) ? [one, other] : [other, one];
      if (!contains(large.box, centre(small.box))) continue;
      scene.link("inside", small.item, large.item);
      at(scene.items, small.item).set("inside", 1);
    }
  }
}

function addCues(
  scene: Scene,
  query: WordQuery,
  elements: readonly Element[],
  itemOf: ItemOf,
): void {
  for (const [element, cues] of cuesOf(query, elements)) {
    const item = itemOf(element);
    for (const { name, token } of cues) {
      const features = at(scene.items, item).set(`cue:${name}`, 1);
      if (token === undefined) continue;
      scene.link("points-at", item, token);
      at(scene.items, token).set(`found:${name}`, 1);
      // What a pointing word belongs to: "the 2nd checkbox".
      const after = query.tokens[token + 1]?.words[0];
      features.set("pointed-at", 1).add(`after:${after}`, after ? 0.5 : 0);
    }
  }
}
