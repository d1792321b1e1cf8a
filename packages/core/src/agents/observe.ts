import { groupBy } from "../common/index.ts";
import { nameElement, referenceElement, type Screen, type Step } from "../gui/index.ts";
import { type EarlierStep, MOST_EARLIER_STEPS, type Observation, type Plan } from "./planner.ts";

export interface ObservedStep {
  step: Step;
  /** What an agent may see of it: its history holds the reference actions before it. */
  observation: Observation;
  /** The recorded steps before it, by which a judge can restore it. */
  earlier?: readonly Step[];
  /** The plans for it that were verified, where a model is to learn from those. */
  plans?: readonly Plan[];
}

/** An observation's `earlier`. Nothing when the last of these steps has no screenshot. */
export function earlierSteps(
  steps: readonly { screen?: Screen; output?: string }[],
): EarlierStep[] | undefined {
  if (steps.at(-1)?.screen?.image === undefined) return undefined;
  return steps
    .slice(-MOST_EARLIER_STEPS)
    .map(({ screen: { width, height, image, tile } = {}, output }) => ({
      screen: { width, height, image, tile },
      output,
    }));
}

/** `steps` must hold whole episodes. Only the low level shows a step's own instruction. */
export function observeSteps(
  steps: readonly Step[],
  level: "high" | "low" = "high",
): ObservedStep[] {
  return [...groupBy(steps, ({ episode }) => episode).values()].flatMap((episode) => {
    const ordered = episode.toSorted((a, b) => a.index - b.index);
    const targets = ordered.map((step) => nameElement(referenceElement(step)));
    return ordered.map((step, position) => ({
      step,
      earlier: ordered.slice(0, position),
      observation: {
        instruction: step.instruction,
        stepInstruction: level === "low" ? step.stepInstruction : undefined,
        history: ordered.slice(0, position).map(({ action }) => action),
        historyTargets: targets.slice(0, position),
        earlier: earlierSteps(ordered.slice(0, position)),
        screen: step.screen ?? {},
      },
    }));
  });
}
