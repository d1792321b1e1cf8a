import type { Check } from "@tandem/core/environments";
import { quoted } from "#ui/format.ts";

/** A check's `download`, in words. */
export function downloadWanted({
  nameIncludes,
  textIncludes,
}: NonNullable<Check["download"]>): string {
  const name = nameIncludes ? ` with ${quoted(nameIncludes)} in its name` : "";
  const text = textIncludes ? ` that holds ${quoted(textIncludes)}` : "";
  return `a file${name}${text} is downloaded`;
}
