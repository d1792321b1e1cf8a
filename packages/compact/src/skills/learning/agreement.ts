import { at, groupBy } from "@tandem/core/common";
import { actionValue, hasState } from "@tandem/core/gui";
import { isSlotFact, slotOf } from "../routes/element-facts.ts";
import { isToggle, nameOf } from "../routes/page.ts";
import { occurrences, plain, tokensOf } from "../text.ts";
import { type BoundDemonstration, checksOf, type ShownMove, targetFacts } from "./demonstration.ts";
import type { Outliner } from "./outliner.ts";
import { entryOf } from "./route.ts";

/** Says why a demonstration teaches no route. */
export type Warn = (shown: BoundDemonstration, why: string) => void;

const tieOf = (move: ShownMove, values: readonly string[]): number[] =>
  targetFacts(move, values).filter(isSlotFact).map(slotOf);

/** The slots that it enters, or clicks on or beside. */
function slotsOf({ moves, values }: BoundDemonstration): Set<number> {
  return new Set(
    moves.flatMap((move) => [
      ...(entryOf(move, values).text ?? []).filter((piece) => typeof piece === "number"),
      ...(move.action.type === "click" ? tieOf(move, values) : []),
    ]),
  );
}

const boxEffect = (name: string, state: boolean): string =>
  `${state ? "tick" : "untick"} ${name ? JSON.stringify(name) : "a box"}`;

/** What it enters or ticks that is no value of its instruction. */
function effectsOf({ moves, values }: BoundDemonstration): string[] {
  return moves.flatMap((move) => {
    const { action, target = {} } = move;
    const state = checksOf(move);
    if (state !== undefined)
      return tieOf(move, values).length > 0 ? [] : boxEffect(nameOf(target), state);
    const isFixed =
      "text" in action && entryOf(move, values).text?.every((piece) => typeof piece === "string");
    return isFixed ? `enter ${JSON.stringify(actionValue(action))}` : [];
  });
}

/** The same, for what its last screen already had so. */
function standingOf({ moves }: BoundDemonstration): string[] {
  return (moves.at(-1)?.screen.elements ?? []).flatMap((element) => {
    if (isToggle(element) && nameOf(element))
      return boxEffect(nameOf(element), hasState(element, "checked"));
    return element.value ? `enter ${JSON.stringify(element.value)}` : [];
  });
}

/**
 * The demonstrations of a skill that do all of it and no more. One that found a part done already
 * shows no whole route. One may differ from the others by a slip, but where more do, it is a guess.
 */
export function agreeing(shown: readonly BoundDemonstration[], warn: Warn): BoundDemonstration[] {
  const all = shown.map((each) => ({
    each,
    slots: slotsOf(each),
    does: effectsOf(each),
    has: standingOf(each),
  }));
  let kept = all;
  for (const effect of new Set(all.flatMap(({ does }) => does))) {
    const doing = all.filter(({ does }) => does.includes(effect));
    const lacking = all.filter(({ does, has }) => !does.includes(effect) && !has.includes(effect));
    if (lacking.length === 0 || (lacking.length === 1 && doing.length > 1)) {
      for (const { each } of lacking) warn(each, `the others ${effect}`);
      kept = kept.filter((one) => doing.includes(one));
      continue;
    }
    const isSlip = doing.length === 1 && lacking.length > 1;
    warn(
      at(doing, 0).each,
      `they ${effect}, which others do not, and the instruction does not say when`,
    );
    kept = isSlip ? kept.filter((one) => !doing.includes(one)) : [];
    if (kept.length === 0) return [];
  }
  const most = Math.max(...kept.map(({ slots }) => slots.size));
  return kept.filter(({ slots }) => slots.size === most).map(({ each }) => each);
}

/**
 * Those that type what their instruction says in other terms, such as "5 March" as a date. Each would
 * become a skill that types its own date, whatever is asked.
 */
export function withUnsaidTexts(
  all: readonly BoundDemonstration[],
  outliner: Outliner,
): BoundDemonstration[] {
  const unsaid = ({ moves, values, instruction }: BoundDemonstration): string =>
    moves
      .filter(
        (move) =>
          move.action.type === "type" &&
          entryOf(move, values).text?.every((piece) => typeof piece === "string"),
      )
      .map(({ action }) => actionValue(action))
      .filter((text) => occurrences(plain(text), tokensOf(instruction)).length === 0)
      .join(", ");
  const alike = groupBy(
    all,
    (shown) => `${shown.job} ${outliner.outline(shown, { anyName: true, anyText: true })}`,
  );
  const changing = [...alike.values()]
    .filter((group) => new Set(group.map(unsaid)).size > 2)
    .flat();
  return all.map((shown) => {
    const flaw = `they type texts such as ${JSON.stringify(unsaid(shown))} that change, and that the instruction does not give`;
    return changing.includes(shown) && unsaid(shown) ? { ...shown, flaw } : shown;
  });
}
