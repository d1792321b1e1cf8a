import { closest, distance } from "fastest-levenshtein";

const LONGEST_COMPARED = 100;
const MOST_LISTED = 8;

/** Whether a slip of the fingers or of the memory could turn one into the other. */
function areAlike(given: string, name: string): boolean {
  const [a, b] = [given.toLowerCase(), name.toLowerCase()];
  return a.includes(b) || b.includes(a) || 2 * distance(a, b) <= Math.max(a.length, b.length);
}

/** Says that `given` is not a known `noun`, and names the nearest one that is. If none is near, it lists some. */
export function unknownValue(noun: string, given: string, valid: readonly string[]): string {
  const shown = given.slice(0, LONGEST_COMPARED);
  const refusal = `unknown ${noun} ${JSON.stringify(shown)}.`;
  if (valid.length === 0) return `${refusal} There are none yet.`;
  const alike = valid.filter((name) => shown !== "" && areAlike(shown, name));
  if (alike.length > 0) return `${refusal} Did you mean "${closest(shown, alike)}"?`;
  const listed = valid.slice(0, MOST_LISTED).map((name) => `"${name}"`);
  const more = valid.length > MOST_LISTED ? ` and ${valid.length - MOST_LISTED} more` : "";
  return `${refusal} Known: ${listed.join(", ")}${more}.`;
}
