import { groupBy } from "@tandem/core/common";
import {
  type Action,
  type Element,
  type Finish,
  needsTarget,
  referenceElement,
  type Screen,
  type Step,
} from "@tandem/core/gui";
import { isLooking } from "../routes/follow.ts";
import { nameOf } from "../routes/page.ts";
import { type Pattern, plain } from "../text.ts";

export interface ShownMove {
  action: Action;
  screen: Screen;
  target?: Element;
  /** The scrolls and waits that came just before it. */
  looks: Action[];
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
  return { ...shown, instruction, job: tags?.task ?? controlsOf(instruction, shown.moves) };
}

export function demonstrationsOf(steps: readonly Step[]): Demonstration[] {
  return [...groupBy(steps, ({ episode }) => episode).values()].map(demonstrationOf);
}

export const givesUp = ({ end }: Demonstration): boolean => end?.action.status === "impossible";
