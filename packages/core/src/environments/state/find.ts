/** The first value that passes a test, of this one and all that are nested in it. */
export function findIn(value: unknown, passes: (each: unknown) => boolean): unknown {
  if (passes(value)) return value;
  if (typeof value !== "object" || value === null) return undefined;
  for (const inner of Object.values(value)) {
    const found = findIn(inner, passes);
    if (found !== undefined) return found;
  }
  return undefined;
}
