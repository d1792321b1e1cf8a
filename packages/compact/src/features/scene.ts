import type { Head } from "../card.ts";
import type { Vector } from "../encoder/vectors.ts";

export const relationNames = [
  "same-text",
  "same-label",
  "same-value",
  "same-hint",
  "next",
  "previous",
  "same-group",
  "same-line",
  "acted-on",
  "points-at",
  "inside",
  "same-word",
  "like",
] as const;
export type Relation = (typeof relationNames)[number];

/** Named features with their strengths. */
export class Features extends Map<string, number> {
  /** Adds to a feature; a strength of zero or `false` adds nothing. */
  add(name: string, strength: number | boolean = 1): this {
    if (strength) this.set(name, (this.get(name) ?? 0) + Number(strength));
    return this;
  }

  /** Words as `kind:word`, scaled so that a long text weighs no more than a short one. */
  addWords(kind: "word" | "hint" | "amid" | "then" | "since", words: readonly string[]): this {
    const kept = words.slice(0, 8);
    for (const word of kept) this.add(`${kind}:${word}`, 1 / Math.sqrt(kept.length));
    return this;
  }
}

/** Features that hold a word of some page or sentence, as opposed to our own fixed names. */
export function isLexical(feature: string): boolean {
  return /^(word|hint|before|after|amid|then|since):/.test(feature);
}

export interface SceneValue {
  features: Features;
  /** The items of the first and last word that spell it, where the sentence does. */
  ends?: { first: number; last: number };
}

/** All that a network reads for one question, before it is turned into numbers. */
export class Scene {
  readonly items: Features[] = [];
  /** By item: the text encoder's vector of its word or name. */
  readonly meanings: (Vector | undefined)[] = [];
  readonly values: SceneValue[] = [];
  /** By item: what is added to the logits of its actions. */
  readonly priors: (number | undefined)[] = [];
  readonly links: { relation: Relation; from: number; to: number }[] = [];
  /** For each head and item, the columns that may be chosen. */
  readonly allowed: Record<Head, (readonly number[] | undefined)[]> = {
    action: [],
    value: [],
    style: [],
  };

  /** Returns the new item's index. */
  addItem(features: Features): number {
    return this.items.push(features) - 1;
  }

  /** For an example that teaches no value: they can cost as much as all of the items. */
  dropValues(): void {
    this.values.length = 0;
    this.allowed.value = [];
  }

  link(relation: Relation, a: number, b: number): void {
    this.links.push({ relation, from: a, to: b }, { relation, from: b, to: a });
  }

  /** Links each of `count` items to the one that follows it. */
  chain(first: number, count: number): void {
    for (let item = first + 1; item < first + count; item++) {
      this.links.push(
        { relation: "next", from: item - 1, to: item },
        { relation: "previous", from: item, to: item - 1 },
      );
    }
  }
}
