import type { Critique } from "@tandem/core/agents";

/** What a critic made of the action that caused a write. */
export function criticScore({ score, unparsable }: Critique): string {
  return unparsable ? "none" : `${score.toFixed(2)} out of 1`;
}
