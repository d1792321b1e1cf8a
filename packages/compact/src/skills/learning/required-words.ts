import { at, stemOf } from "@tandem/core/common";
import { common } from "../routes/element-facts.ts";
import { isToggle, nameOf } from "../routes/page.ts";
import { occurrences, plain, type Span } from "../text.ts";
import type { Sentence } from "../wording/sentence.ts";
import type { BoundDemonstration, Demonstration } from "./demonstration.ts";

/** Wordings that share this much are one sentence with other values in it. */
const ALIKE = 0.6;

function stemsOf({ wording }: BoundDemonstration): Set<string> {
  const literal = wording.filter((piece) => typeof piece === "string").join(" ");
  return new Set(plain(literal).split(" ").map(stemOf));
}

/**
 * The words of an instruction that its steps use as they would a value, though they never change:
 * a text that is typed, a name that reads like a value, and a box that is ticked beside other entries.
 */
export function fixedValuesOf(
  { moves }: Demonstration,
  { tokens, tags }: Sentence,
  isUnbound: (span: Span) => boolean,
): string[] {
  const said = (text = "", asValue = false): string[] => {
    const fits = (span: Span): boolean =>
      isUnbound(span) && (!asValue || at(tags, span.first).other < 0.5);
    return occurrences(plain(text), tokens).some(fits) ? plain(text).split(" ") : [];
  };
  const entries = moves.filter(({ action }) => "text" in action).length;
  return moves.flatMap((move, index) => {
    const { action, target = {} } = move;
    if (action.type === "type") return said(action.text);
    const name = nameOf(target);
    if (isToggle(target) && entries > 1) {
      const others = moves.flatMap((other) =>
        other === move ? [] : plain(nameOf(other.target ?? {})).split(" "),
      );
      return said(name).filter((word) => !others.includes(word));
    }
    // The first click opens a section of the app, which the instruction may call what it likes.
    return index === 0 || action.type !== "click"
      ? []
      : [...said(name, true), ...said(target.row, true)];
  });
}

/**
 * The stems without which an instruction is not for this skill. Those are the values that its steps
 * always use. And one with a twin among `job` needs all its words: "high" and "low" may lead to
 * the buttons P1 and P3, and neither skill may then take "medium".
 */
export function requiredWords(
  own: readonly BoundDemonstration[],
  job: readonly BoundDemonstration[],
): string[] {
  const stems = common(own.map(stemsOf));
  const fixed = common(own.map(({ fixedValues }) => new Set(fixedValues.map(stemOf))));
  const twins = job
    .filter((other) => !own.some(({ instruction }) => instruction === other.instruction))
    .map(stemsOf)
    .filter((theirs) => stems.filter((stem) => theirs.has(stem)).length >= ALIKE * stems.length);
  const hasTwin = twins.some((theirs) => stems.some((stem) => !theirs.has(stem)));
  return hasTwin ? stems : stems.filter((stem) => fixed.includes(stem));
}
