import { groupBy } from "../common/index.ts";
import type { Action, ActionType } from "../gui/index.ts";
import type { PointedStep } from "./coordinate-space.ts";
import { quoted } from "./examples.ts";
import { byName } from "./order.ts";
import type { Prediction } from "./prediction.ts";
import type { Gap } from "./protocol.ts";
import type { Verdict } from "./verdict.ts";

export interface StepKey {
  episode: string;
  index: number;
}

/** All that is kept of a judged step: not its elements, its image or its instruction. */
export interface StepRecord extends StepKey {
  split: string | undefined;
  tags: Record<string, string> | undefined;
  referenceType: ActionType;
  stratum: string | undefined;
  action: Action | undefined;
  verdict: Verdict;
  /** Undefined if it is missing, or if several disagree. */
  prediction: Prediction | undefined;
  attempt: PointedStep | undefined;
  gaps: Partial<Record<Gap, boolean>>;
}

export function byStep(a: StepKey, b: StepKey): number {
  return byName(a.episode, b.episode) || a.index - b.index;
}

/** As sorting with `byStep`, but names are compared for each episode rather than for each step. */
export function sortedByStep<Key extends StepKey>(keys: readonly Key[]): Key[] {
  const episodes = groupBy(keys, ({ episode }) => episode);
  return [...episodes.keys()]
    .sort(byName)
    .flatMap((episode) => episodes.get(episode)?.sort((a, b) => a.index - b.index) ?? []);
}

export function describeStep({ episode, index }: StepKey): string {
  return `episode ${quoted(episode)} step ${index}`;
}
