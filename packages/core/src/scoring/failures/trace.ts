import type { Attempt, PlayedStep } from "../../agents/index.ts";
import {
  type Action,
  actionKey,
  actionValue,
  type Box,
  centre,
  elementAt,
  type Point,
  screenKey,
} from "../../gui/index.ts";

/** An action, with as much of its screen as it takes to set it beside another episode's. */
export interface TracedStep {
  type: Action["type"];
  value: string;
  point?: Point;
  /** Of the element that it acts on. */
  box?: Box;
  /** Where a drag ends. */
  to?: Point;
}

/** A cause that an episode shows by itself. `step` counts from 0. */
interface StepFault {
  cause: "environment" | "unparsable" | "loop";
  step: number;
}

/** All that is needed to tell why an episode failed. It is small enough to keep in the episode's row. */
export interface Trace {
  moves: TracedStep[];
  fault?: StepFault;
}

/** Twice is a double click, or a second try. */
const VISITS_IN_A_LOOP = 3;

export function traceOf(attempt: Attempt): Trace {
  return { moves: attempt.steps.flatMap((step) => moveOf(step) ?? []), fault: faultOf(attempt) };
}

function moveOf({ action, screen: { elements = [] } }: PlayedStep): TracedStep | undefined {
  if (!action) return undefined;
  const move = { type: action.type, value: actionValue(action).trim() };
  if (action.type === "scroll") return move;
  const point = "point" in action ? action.point : undefined;
  const named = "element" in action ? action.element : undefined;
  const box = (
    named === undefined
      ? point && elementAt(elements, point)
      : elements.find(({ id }) => id === named)
  )?.box;
  const to = action.type === "drag" ? action.to : undefined;
  return { ...move, point: point ?? (box && centre(box)), box, to };
}

function faultOf({ steps, ending }: Attempt): StepFault | undefined {
  const last = Math.max(0, steps.length - 1);
  if (ending === "page-failed") return { cause: "environment", step: last };
  if (ending === "stuck" && steps[last]?.unparsable) return { cause: "unparsable", step: last };
  // An episode that a checker or the agent itself ended has left any loop behind.
  const looped = ending === "step-limit" || ending === "stuck" ? startOfLoop(steps) : undefined;
  return looped === undefined ? undefined : { cause: "loop", step: looped };
}

/** The first repetition of an action that is taken again and again on one and the same screen. */
function startOfLoop(steps: readonly PlayedStep[]): number | undefined {
  const visits = new Map<string, number[]>();
  for (const [index, { action, screen }] of steps.entries()) {
    if (!action) continue;
    const key = actionKey(action) + screenKey(screen);
    const indices = [...(visits.get(key) ?? []), index];
    if (indices.length === VISITS_IN_A_LOOP) return indices[1];
    visits.set(key, indices);
  }
  return undefined;
}
