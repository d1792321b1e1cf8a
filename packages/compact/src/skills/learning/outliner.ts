import { groupBy } from "@tandem/core/common";
import { isSlotFact, kindOf } from "../routes/element-facts.ts";
import { type BoundDemonstration, checksOf, type ShownMove, targetFacts } from "./demonstration.ts";
import { entryOf } from "./route.ts";

/** Tells which demonstrations took the same steps. */
export class Outliner {
  /** Names that several demonstrations aimed at, and so the app's own rather than a record's. */
  private readonly lasting: Set<string>;

  constructor(all: readonly BoundDemonstration[]) {
    const names = all.flatMap((shown) => [
      ...new Set(shown.moves.map((move) => Outliner.describe(move, shown.values).name)),
    ]);
    const uses = groupBy(names, (name) => name);
    this.lasting = new Set(names.filter((name) => uses.get(name)?.length !== 1));
  }

  private static describe(
    move: ShownMove,
    values: readonly string[],
  ): { name: string; slots: string[] } {
    const facts = targetFacts(move, values);
    return {
      name: facts.find((fact) => kindOf(fact) === "exact") ?? "",
      slots: facts.filter(isSlotFact),
    };
  }

  /** With `anyName`, steps may differ in a name that no other demonstration has. */
  outline(
    { moves, values }: BoundDemonstration,
    { anyName = false, anyText = false } = {},
  ): string {
    const steps = moves.map((move) => {
      const { name, slots } = Outliner.describe(move, values);
      const isFree = !this.lasting.has(name) && (anyName || slots.length > 0);
      const own = name ? undefined : slots.find((fact) => kindOf(fact) === "has");
      const entry = anyText ? undefined : entryOf(move, values);
      return [
        move.action.type,
        move.target?.role,
        own ?? (isFree ? "" : name),
        entry,
        checksOf(move),
      ];
    });
    return JSON.stringify(steps);
  }
}
