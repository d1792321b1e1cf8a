import { sum } from "../common/index.ts";
import type { Action } from "../gui/index.ts";

export interface WeightedAction {
  action: Action;
  weight: number;
}

/** The same actions, with weights that add up to `total`. */
export function scaled(actions: readonly WeightedAction[], total: number): WeightedAction[] {
  const factor = total / sum(actions.map(({ weight }) => weight));
  return actions.map(({ action, weight }) => ({ action, weight: weight * factor }));
}
