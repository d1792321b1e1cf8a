import {
  type Label,
  type LabelSource,
  type Observation,
  type ObservedStep,
  siteOf,
} from "../../agents/index.ts";
import { groupBy } from "../../common/index.ts";
import { actionKey, stepKey } from "../../gui/index.ts";
import { judgeStep } from "../../scoring/index.ts";

/** One observation, with every labelled action on it. */
export interface LabelledStep {
  observed: ObservedStep;
  /** The step's own, or an easy negative's altered one. */
  observation: Observation;
  site?: string;
  labels: Label[];
}

const AUTHORITY: Record<LabelSource, number> = { person: 2, dataset: 1, checker: 0, model: 0 };

/** A label replaces an earlier one for the same action, unless that one has more authority. */
function standing(labels: readonly Label[]): Label[] {
  const byAction = new Map<string, Label>();
  for (const label of labels) {
    const key = actionKey(label.action);
    const earlier = byAction.get(key);
    if (!earlier || AUTHORITY[label.source] >= AUTHORITY[earlier.source]) byAction.set(key, label);
  }
  return [...byAction.values()];
}

/** Joins labels to their steps. Labels of other steps, such as held-out ones, find no partner. */
export function joinLabels(
  steps: readonly ObservedStep[],
  labels: readonly Label[],
): LabelledStep[] {
  const byStep = groupBy(labels, stepKey);
  return steps.flatMap((observed) => {
    const { step, observation } = observed;
    const variants = groupBy(byStep.get(stepKey(step)) ?? [], ({ altered }) =>
      JSON.stringify(altered),
    );
    return [...variants.values()].map((own) => {
      const altered = own[0]?.altered;
      return {
        observed,
        observation: altered
          ? {
              instruction: altered.instruction,
              history: altered.history,
              historyTargets: altered.historyTargets,
              screen: observation.screen,
            }
          : observation,
        site: siteOf(step),
        labels: standing(own),
      };
    });
  });
}

/**
 * The steps that have an action labelled right, with that action in place of the reference. A
 * model that trains on these learns nothing of any other step's answer.
 */
export function endorsedSteps(
  steps: readonly ObservedStep[],
  labels: readonly Label[],
): ObservedStep[] {
  return joinLabels(steps, labels).flatMap(({ observed: { step, observation }, labels: own }) => {
    const right = own.filter((label) => label.right && !label.altered);
    const endorsed = right.find(({ source }) => source === "person") ?? right[0];
    return endorsed
      ? [
          {
            step: {
              ...step,
              screen: observation.screen,
              action: endorsed.action,
              target: undefined,
              stepInstruction: undefined,
            },
            observation,
          },
        ]
      : [];
  });
}

/** The steps of the episodes whose every recorded action stands as right. `steps` must hold whole episodes. */
export function endorsedEpisodes(
  steps: readonly ObservedStep[],
  labels: readonly Label[],
): ObservedStep[] {
  const isEndorsed = ({ observed, labels: own }: LabelledStep): boolean =>
    own.some(
      ({ right, altered, action }) =>
        right && !altered && judgeStep("tandem", observed.step, action).correct,
    );
  const endorsed = new Set(
    joinLabels(steps, labels)
      .filter(isEndorsed)
      .map((each) => each.observed),
  );
  const episodes = groupBy(steps, ({ step }) => step.episode).values();
  return [...episodes].filter((own) => own.every((each) => endorsed.has(each))).flat();
}
