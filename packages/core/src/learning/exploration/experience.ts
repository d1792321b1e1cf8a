import { type Action, actionValue, elementOf, type Screen } from "../../gui/index.ts";
import type { Move } from "./route.ts";

interface Effects {
  tried: number;
  /** Times that the screen stayed as it was. */
  idle: number;
  /** Times that it ended the episode, and times that it lost it as the very first move. */
  ended: number;
  hasty: number;
  rewarded: boolean;
}

const LEAST_PROMISE = 0.02;
const REWARDED_PROMISE = 3;

function kindOf(action: Action, { elements = [] }: Screen): string {
  const element = elementOf(action, elements);
  if (!element) return `${action.type} ${actionValue(action)}`;
  const caption = element.role === "button" ? element.text : "";
  return `${action.type} ${element.role} ${element.hints} ${caption}`;
}

/** What each kind of action has done on a task, over all of its seeds. */
export class ActionStatistics {
  private readonly records = new Map<string, Effects>();
  /** Whether any try has been rewarded. */
  isRewarding = false;

  note(move: Move, depth: number, effect: "none" | "change" | "end"): void {
    const record = this.recordOf(move);
    record.tried++;
    if (effect === "none") record.idle++;
    if (effect === "end") record.ended++;
    if (effect === "end" && depth === 0) record.hasty++;
  }

  noteRewarded(moves: readonly Move[]): void {
    this.isRewarding = true;
    for (const move of moves) this.recordOf(move).rewarded = true;
  }

  /**
   * A factor for an action's weight. What does nothing fades. What ends an episode fades as a first
   * move, and grows with each move made, since a try that never ends can earn nothing.
   */
  promiseOf(move: Move, depth: number): number {
    const { tried, idle, ended, hasty, rewarded } = this.recordOf(move);
    const effective = rewarded ? REWARDED_PROMISE : ((1 + tried - idle) / (1 + tried)) ** 2;
    const ending = depth === 0 ? 1 / (1 + hasty) : 1 + (depth * ended) / (1 + tried);
    return Math.max(LEAST_PROMISE, effective * ending);
  }

  private recordOf({ action, screen }: Move): Effects {
    const kind = kindOf(action, screen);
    const record = this.records.get(kind) ?? {
      tried: 0,
      idle: 0,
      ended: 0,
      hasty: 0,
      rewarded: false,
    };
    this.records.set(kind, record);
    return record;
  }
}
