const SHOWN = 3;
const LONGEST_NAME = 80;

export function quoted(name: string): string {
  return JSON.stringify(name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name);
}

/** A count with its first few cases, such as `5 (a, b, c, …)`. */
export function countWithExamples<T>(cases: readonly T[], describe: (one: T) => string): string {
  const examples = cases.slice(0, SHOWN).map(describe);
  if (cases.length > SHOWN) examples.push("…");
  return `${cases.length} (${examples.join(", ")})`;
}
