import { at, groupBy } from "@tandem/core/common";
import { type Box, centre, type Element, type Screen } from "@tandem/core/gui";
import { type Mention, type Query, quotable, wordsOf } from "@tandem/core/planning";
import { Features, Scene } from "./scene.ts";

/** More elements than this are ranked down first: attention costs their square. */
export const MAX_ELEMENTS = 128;
const ORDERS_NAMED = 10;

export interface ScreenScene {
  scene: Scene;
  /** Tokens are the first items; element `n` is the item `firstElement + n`. */
  firstElement: number;
}

/** What planner and grounder both read: a sentence, a screen, and where the two agree. */
export function sentenceAndScreen(
  query: Query,
  screen: Screen,
  elements: readonly Element[],
): ScreenScene {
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
  addOrder(scene, placed);
  addLines(scene, placed);
  return { scene, firstElement };
}

type Placed = { element: Element; item: number };

function addTokens(scene: Scene, { tokens }: Query): void {
  for (const [index, token] of tokens.entries()) {
    const features = new Features()
      .add("token")
      .add("position", index / tokens.length)
      .add("quoted", token.quoted)
      .add("closes", token.closes)
      .add("capital", !token.opens && /^\p{Lu}/u.test(token.text))
      .add("digits", /\d/.test(token.text))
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
    .addWords("word", wordsOf(element.text))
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
    .add("height", bounded((y2 - y1) / height));
}

/** Marks how closely the sentence says a text, under the name of the field that holds it. */
export function addMention(features: Features, field: string, mention: Mention | undefined): void {
  if (!mention) return;
  features
    .add(`said:${field}`)
    .add(`said-exactly:${field}`, mention.exact)
    .add(`quoted-exactly:${field}`, mention.exact && mention.quoted);
}

function addAgreement(scene: Scene, query: Query, element: Element, item: number): void {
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
  features.add("shared:hints", query.coverage(hints));
  features.add("said:first-hint", query.coverage(hints.slice(0, 1)));
  for (const token of hints.flatMap((hint) => query.tokensWith(hint)))
    scene.link("same-hint", item, token);
}

function addGroups(scene: Scene, query: Query, placed: readonly Placed[]): void {
  for (const [group, members] of groupBy(placed, ({ element }) => element.group)) {
    if (group === undefined) continue;
    const named = members.some(({ element }) => query.mentionOf(element.text)?.exact);
    for (const [index, { item }] of members.entries()) {
      at(scene.items, item).add("in-said-group", named);
      for (const earlier of members.slice(0, index)) scene.link("same-group", item, earlier.item);
    }
  }
}

/** An element's place among its likes, such as the second result of a list. */
function addOrder(scene: Scene, placed: readonly Placed[]): void {
  for (const likes of groupBy(
    placed,
    ({ element }) => `${element.role} ${element.hints?.[0]}`,
  ).values()) {
    if (likes.length === 1) continue;
    for (const [index, { item }] of likes.entries()) {
      at(scene.items, item)
        .add(`order:${Math.min(index + 1, ORDERS_NAMED)}`)
        .add("order:last", index === likes.length - 1);
    }
  }
}

function addLines(scene: Scene, placed: readonly Placed[]): void {
  const level = (a: Box, b: Box): boolean =>
    Math.abs(centre(a)[1] - centre(b)[1]) <= Math.min(a[3] - a[1], b[3] - b[1]) / 2;
  for (const [index, { element, item }] of placed.entries()) {
    for (let other = 0; element.box && other < index; other++) {
      const earlier = at(placed, other);
      if (earlier.element.box && level(element.box, earlier.element.box))
        scene.link("same-line", item, earlier.item);
    }
  }
}
