import { groupBy } from "@tandem/core/common";
import {
  type Action,
  type Element,
  type Finish,
  hasState,
  needsTarget,
  referenceElement,
  type Screen,
  type Step,
} from "@tandem/core/gui";
import { factsOf } from "../routes/element-facts.ts";
import { isToggle, nameOf, Page } from "../routes/page.ts";
import { isLooking } from "../routes/progress.ts";
import { occurrences, type Pattern, plain, tokensOf } from "../text.ts";

export interface ShownMove {
  action: Action;
  screen: Screen;
  target?: Element;
  /** The scrolls and waits that came just before it. */
  looks: Action[];
  /** The action has a record's whole name, of which only the first word (0) or the last (-1) was typed. */
  word?: number;
}

/** One recorded episode. */
export interface Demonstration {
  instruction: string;
  /** Those of one job have the same. */
  job: string;
  moves: ShownMove[];
  /** Absent where a check ended the recording. */
  end?: { action: Finish; screen: Screen };
  /** Why no route can be made of it. */
  flaw?: string;
}

/** A demonstration, with the parts of its instruction that its steps used. */
export interface BoundDemonstration extends Demonstration {
  /** By slot, as they were typed or shown. */
  values: string[];
  wording: Pattern;
  /** Words that its steps used as they would a value, but that never change: the "Urgent" of a tag. */
  fixedValues: string[];
}

/** What is true of a move's target, given its instruction's values. */
export const targetFacts = ({ target, screen }: ShownMove, values: readonly string[]): string[] =>
  target ? [...factsOf(target, new Page(screen, values))] : [];

/** Without a name for their job, episodes belong together if they use the same controls. */
function controlsOf(instruction: string, moves: readonly ShownMove[]): string {
  const said = plain(instruction);
  return moves
    .map(({ action, target = {} }) => {
      const name = plain(nameOf(target));
      return [
        action.type,
        target.role,
        !("text" in action) && said.includes(name) ? "" : name,
      ].join(" ");
    })
    .join(", ");
}

/** A search's button may come between the typing and the record. */
const SEARCH_REACH = 2;

/** People search by a part of a name, and type 12 as 12.00. This gives what the instruction says. */
function asSaid(move: ShownMove, later: readonly ShownMove[], instruction: string): ShownMove {
  const { action } = move;
  if (action.type !== "type" || !plain(action.text)) return move;
  const tokens = tokensOf(instruction);
  const isSaid = (text: string): boolean => occurrences(plain(text), tokens).length > 0;
  const next = later.slice(0, SEARCH_REACH);
  const names = next
    .filter((_, index) => next.slice(0, index + 1).every((each) => !("text" in each.action)))
    .flatMap(({ target, screen }) => (target ? new Page(screen).rowOf(target) : []))
    .flatMap(({ text }) => text ?? []);
  const name = names.find((each) => isSaid(each) && plain(each).includes(plain(action.text)));
  const number =
    /^\d+\.\d+$/.test(action.text) &&
    tokens.find(({ text }) => Number(text) === Number(action.text));
  const isWhole = plain(name) === plain(action.text);
  const text = (!isWhole && name) || (!isSaid(action.text) && number && number.text) || action.text;
  const words = isWhole ? [] : (name?.trim().split(/\s+/) ?? []);
  const word = [0, -1].find((place) => plain(words.at(place)) === plain(action.text));
  return { ...move, action: { ...action, text }, word };
}

/** The state that a click leaves a checkbox in. Nothing for any other move. */
export function checksOf({ action, target }: ShownMove): boolean | undefined {
  return action.type === "click" && target && isToggle(target)
    ? !hasState(target, "checked")
    : undefined;
}

function demonstrationOf(steps: readonly Step[]): Demonstration {
  const shown: Omit<Demonstration, "instruction" | "job"> = { moves: [] };
  let looks: Action[] = [];
  for (const step of steps.toSorted((a, b) => a.index - b.index)) {
    const { action, screen = {} } = step;
    if (action.type === "finish") shown.end = { action, screen };
    else if (isLooking(action)) looks.push(action);
    else {
      const target = referenceElement(step);
      if (action.type === "drag") shown.flaw = "they drag";
      else if (needsTarget(step) && !target) shown.flaw = "they act where the screen lists nothing";
      shown.moves.push({ action, screen, target, looks });
      looks = [];
    }
  }
  const { instruction = "", tags } = steps[0] ?? {};
  const moves = shown.moves.map((move, index) =>
    asSaid(move, shown.moves.slice(index + 1), instruction),
  );
  return { ...shown, moves, instruction, job: tags?.task ?? controlsOf(instruction, moves) };
}

export function demonstrationsOf(steps: readonly Step[]): Demonstration[] {
  return [...groupBy(steps, ({ episode }) => episode).values()].map(demonstrationOf);
}

export const givesUp = ({ end }: Demonstration): boolean => end?.action.status === "impossible";
