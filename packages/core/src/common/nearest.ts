import { closest } from "fastest-levenshtein";

const LONGEST_COMPARED = 100;

/** Says that `given` is not a known `noun`, and names the nearest one that is. */
export function unknownValue(noun: string, given: string, valid: readonly string[]): string {
  const shown = given.slice(0, LONGEST_COMPARED);
  const refusal = `unknown ${noun} ${JSON.stringify(shown)}.`;
  if (valid.length === 0) return `${refusal} There are none yet.`;
  return `${refusal} Did you mean "${closest(shown, valid)}"?`;
}
