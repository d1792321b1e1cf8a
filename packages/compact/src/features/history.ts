import type { Observation } from "@tandem/core/agents";
import { at, groupBy, mean, stemOf, tokenise, wordsOf } from "@tandem/core/common";
import { actionValue, type Element, elementOf, nameElement } from "@tandem/core/gui";
import type { WordQuery } from "@tandem/core/heuristics";
import { tokensOf } from "./loose-agreement.ts";
import { Features } from "./scene.ts";
import type { ScreenScene } from "./sentence-and-screen.ts";
import { fixedValues } from "./values.ts";

const PAST_ACTIONS_SHOWN = 3;
const COUNTS_NAMED = 10;

/** Adds the last actions as items, and marks the elements and words that any action has dealt with. */
export function addHistory(
  { scene, firstElement, references }: ScreenScene,
  query: WordQuery,
  { history, historyTargets = [] }: Observation,
  elements: readonly Element[],
): void {
  const spent = new Set<string>();
  for (const [age, action] of history.toReversed().entries()) {
    // What was dragged is now where the drag ended.
    const element = elementOf(
      action.type === "drag" ? { ...action, point: action.to } : action,
      elements,
    );
    const target = element && firstElement + elements.indexOf(element);
    if (target !== undefined)
      at(scene.items, target)
        .set(age === 0 ? "past:acted-last" : "past:acted", 1)
        .set(`past:took-${action.type}`, 1);
    if (element && age === 0) {
      const following = elements.slice(elements.indexOf(element) + 1);
      for (const [next] of groupBy(following, ({ role }) => role).values())
        if (next)
          at(scene.items, firstElement + elements.indexOf(next)).add("past:next-of-its-role");
    }
    const mention = query.mentionOf(actionValue(action));
    if (mention) at(scene.items, mention.first).set("past:entered", 1);
    for (const token of mention ? tokensOf(mention) : [])
      at(scene.items, token).set("past:value", 1);

    // A target that has gone with its page is still known by its role and its quoted names.
    const named = tokenise(historyTargets[history.length - 1 - age] ?? nameElement(element) ?? "");
    const [name = [], row = []] = named.filter(({ quoted }) => quoted).map(({ words }) => words);
    for (const word of [...name, ...row, ...wordsOf(actionValue(action))]) spent.add(stemOf(word));
    if (age >= PAST_ACTIONS_SHOWN) continue;

    const features = new Features().add(`past:${age}`).add(`past:${action.type}`);
    if (action.type in fixedValues) features.add(`past:${actionValue(action)}`);
    if (age === 0) features.add(`past:count:${Math.min(history.length, COUNTS_NAMED)}`);
    if (!element) features.add("past:target-gone");
    if (named[0] && !named[0].quoted)
      features.add(`past:${age === 0 ? "last-role" : "role"}:${named[0].text}`);
    const item = scene.addItem(features.add("past:target-said", query.coverage(name)));
    if (target !== undefined) scene.link("acted-on", item, target);
  }

  const isSpent = query.tokens.map(({ words }) => words.some((word) => spent.has(stemOf(word))));
  for (const [token, is] of isSpent.entries()) at(scene.items, token).add("past:spent", is);
  for (const [index, element] of elements.entries()) {
    const reference = references.get(element);
    const share = reference && mean(tokensOf(reference).map((token) => Number(isSpent[token])));
    at(scene.items, firstElement + index)
      .add("past:name-spent", share ?? 0)
      .add("past:same-name", historyTargets.includes(nameElement(element) ?? ""));
  }
}
