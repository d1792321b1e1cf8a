import { distance } from "fastest-levenshtein";

export function tokens(text: string): string[] {
  return text.split(/\s+/).filter((token) => token !== "");
}

/** F1 of two token sets: order and repeats do not count. Two empty sets agree fully. */
export function tokenF1(a: readonly string[], b: readonly string[]): number {
  const first = new Set(a);
  const second = new Set(b);
  if (first.size + second.size === 0) return 1;
  const shared = [...first].filter((token) => second.has(token)).length;
  return (2 * shared) / (first.size + second.size);
}

export function eitherContains(a: string, b: string): boolean {
  return a.includes(b) || b.includes(a);
}

/** 1 − edit distance / the longer length, counted in code points as Python's scorers do. */
export function editSimilarity(a: string, b: string): number {
  // The library counts UTF-16 units, so each distinct code point is given one unit of its own.
  const units = new Map<string, string>();
  const narrow = (text: string): string =>
    Array.from(text, (character) => {
      if (!units.has(character)) units.set(character, String.fromCharCode(units.size));
      return units.get(character);
    }).join("");
  const first = narrow(a);
  const second = narrow(b);
  return 1 - distance(first, second) / Math.max(1, first.length, second.length);
}
