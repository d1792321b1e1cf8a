import { contains, type Point } from "../../gui/index.ts";
import type { Cause } from "./causes.ts";
import type { Trace, TracedStep } from "./trace.ts";

export interface Diagnosis {
  cause: Cause;
  /** Where it went wrong, counting from 0. Null when that cannot be told. */
  step: number | null;
  /** The reference's step that was due there. Null when the cause needs no reference. */
  referenceStep: number | null;
}

const UNKNOWN: Diagnosis = { cause: "unknown", step: null, referenceStep: null };

/** Points this many pixels apart are one place, where no element's box decides. */
const NEAR = 10;

/**
 * Why a live episode failed. A checker says only that it did, so a wrong type, place or value is
 * read off a reference: an episode that solved the same task and seed. That is a guess where a task
 * can be solved in several ways, and without a reference only giving up can be told.
 */
export function diagnose({ moves, fault }: Trace, reference?: Trace): Diagnosis {
  if (fault) return { ...fault, referenceStep: null };
  if (!reference) {
    const last = moves.at(-1);
    const gaveUp = last?.type === "finish" && last.value === "impossible";
    return gaveUp ? { cause: "gave-up", step: moves.length - 1, referenceStep: null } : UNKNOWN;
  }

  // Fields can be filled in any order, so the reference's moves are ticked off as they are made.
  const due = [...reference.moves.entries()];
  for (const [step, move] of moves.entries()) {
    const [next] = due;
    // It did all that the reference did, and the task was still not solved.
    if (!next) return UNKNOWN;
    // The last move ends the task, so it is only right when nothing else is left.
    const open = due.length > 1 ? due.slice(0, -1) : due;
    const made = open.findIndex(([, expected]) => mismatch(move, expected) === undefined);
    if (made >= 0) {
      due.splice(made, 1);
      continue;
    }
    const closes = due.slice(open.length).some(([, last]) => mismatch(move, last) === undefined);
    if (closes || (move.type === "finish" && next[1].type !== "finish")) {
      return { cause: "stopped-early", step, referenceStep: next[0] };
    }
    const [referenceStep, expected] = open.find(([, each]) => sameSpot(move, each)) ?? next;
    return { cause: mismatch(move, expected) ?? "unknown", step, referenceStep };
  }
  const [next] = due;
  return next ? { cause: "stopped-early", step: moves.length, referenceStep: next[0] } : UNKNOWN;
}

/** The first step at which two episodes of one task and seed part ways. 0 if they never do. */
export function firstDifference({ moves }: Trace, other: Trace): number {
  const parting = moves.findIndex((move, step) => {
    const expected = other.moves[step];
    return !expected || mismatch(move, expected) !== undefined;
  });
  if (parting >= 0) return parting;
  return moves.length < other.moves.length ? moves.length : 0;
}

/** In the order of the offline protocols: type, then place, then value. */
function mismatch(move: TracedStep, expected: TracedStep): Cause | undefined {
  if (move.type !== expected.type) return "wrong-type";
  const aimed = move.point && expected.point;
  if ((aimed && !sameSpot(move, expected)) || !near(move.to, expected.to)) return "wrong-place";
  return move.value === expected.value ? undefined : "wrong-value";
}

function sameSpot({ point }: TracedStep, expected: TracedStep): boolean {
  if (!point || !expected.point) return false;
  return expected.box ? contains(expected.box, point) : near(point, expected.point);
}

function near(a: Point | undefined, b: Point | undefined): boolean {
  return !a || !b || Math.hypot(a[0] - b[0], a[1] - b[1]) <= NEAR;
}
