import type { GroundingRequest } from "@tandem/core/agents";
import { at, wordsOf } from "@tandem/core/common";
import type { Element } from "@tandem/core/gui";
import { ordinal, quotable, shortlist, surroundingsOf, WordQuery } from "@tandem/core/heuristics";
import type { Card } from "../card.ts";
import type { Scene } from "./scene.ts";
import { addMention, MAX_ELEMENTS, sentenceAndScreen } from "./sentence-and-screen.ts";

interface GrounderScene {
  scene: Scene;
  firstElement: number;
  elements: readonly Element[];
}

const THE_ONLY_COLUMN = [0];

export async function grounderScene(
  { description, screen }: GroundingRequest,
  card: Card,
): Promise<GrounderScene> {
  const query = new WordQuery(description);
  const all = screen.elements ?? [];
  const surroundings = new Map(
    surroundingsOf(all).map((around, index) => [at(all, index), around]),
  );
  const elements = shortlist(all, description, MAX_ELEMENTS);
  const { scene, firstElement } = await sentenceAndScreen(query, screen, elements, card);

  for (const [index, element] of elements.entries()) {
    const features = at(scene.items, firstElement + index);
    const around = surroundings.get(element);
    features.add("said:order", query.coverage(around ? [ordinal(around.order)] : []));
    addMention(features, "neighbour", query.mentionOf(quotable(around?.neighbour)));
    addMention(features, "row", query.mentionOf(quotable(around?.row)));
    // How much of the description this element accounts for, which tells near twins apart.
    const own = new Set(
      [element.text, element.label, element.role, ...(element.hints ?? [])].flatMap(wordsOf),
    );
    const explained = query.tokens.filter(({ words }) => words.some((word) => own.has(word)));
    features.add("explains", Math.min(explained.length, 6) / 2);
    scene.allowed.action[firstElement + index] = THE_ONLY_COLUMN;
  }
  return { scene, firstElement, elements };
}
