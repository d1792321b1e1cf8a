import { at, type Random } from "@tandem/core/common";
import { actionValue } from "@tandem/core/gui";
import {
  describeElements,
  isTargeted,
  type ObservedStep,
  referenceElement,
} from "@tandem/core/planning";
import type { Card } from "./card.ts";
import { grounderScene } from "./features/grounder-scene.ts";
import { plannerScene, takesValue } from "./features/planner-scene.ts";
import type { Scene } from "./features/scene.ts";
import type { Lesson } from "./learner.ts";

export interface Draft {
  scene: Scene;
  targets: Lesson["targets"];
}

/** Why a step teaches less than it might. */
export type Shortfall = "no-target" | "no-type" | "no-value";

export const shortfallMessages: Record<Shortfall, string> = {
  "no-target": "were left out, since their target is not among the elements that the model reads",
  "no-type": "were left out, since a compact planner cannot take their action on that target",
  "no-value": "teach no value, since theirs is neither a phrase of the instruction nor an option",
};

export interface Drafts {
  drafts: Draft[];
  shortfall?: Shortfall;
}

/** The planner learns the reference action, and the plainest description that fits no other element. */
export function plannerDrafts({ step, observation }: ObservedStep, card: Card): Drafts {
  const { scene, subjects, valueTexts } = plannerScene(observation, card);
  const { type } = step.action;
  const targeted = isTargeted(step.action);
  const element = targeted ? referenceElement(step) : undefined;
  const subject = subjects.find((each) =>
    targeted ? element && each.element === element : !each.element && each.types.includes(type),
  );
  if (!subject) return { drafts: [], shortfall: targeted ? "no-target" : "no-type" };
  const { item } = subject;
  const column = card.actionTypes.indexOf(type);
  if (!scene.allowed.action[item]?.includes(column)) return { drafts: [], shortfall: "no-type" };

  const targets: Lesson["targets"][number][] = [{ head: "action", item, column, weight: 1 }];
  const style = subject.descriptions.find(({ unique }) => unique)?.style;
  if (style) targets.push({ head: "style", item, column: card.styles.indexOf(style), weight: 1 });
  if (!takesValue(type)) return { drafts: [{ scene, targets }] };

  const wanted = actionValue(step.action).trim();
  const spelling = (matches: (text: string) => boolean): number | undefined =>
    subject.values.find((value) => matches(at(valueTexts, value)));
  const value =
    spelling((text) => text === wanted) ??
    spelling((text) => text.toLowerCase() === wanted.toLowerCase());
  if (value !== undefined) targets.push({ head: "value", item, column: value, weight: 1 });
  return { drafts: [{ scene, targets }], shortfall: value === undefined ? "no-value" : undefined };
}

/**
 * The grounder learns the step's target in the words that a planner would use, and one element at
 * random in any unambiguous words: every screen is full of examples that need no label.
 */
export function grounderDrafts(
  { step, observation: { screen } }: ObservedStep,
  random: Random,
): Drafts {
  const elements = screen.elements ?? [];
  const target = referenceElement(step);
  const described = describeElements(elements).flatMap((own, index) =>
    own
      .filter(({ unique }) => unique)
      .map(({ words }) => ({ element: at(elements, index), words })),
  );
  const pairs = [
    described.find(({ element }) => element === target),
    described.length > 0 ? random.pick(described) : undefined,
    target && step.stepInstruction ? { element: target, words: step.stepInstruction } : undefined,
  ];
  const drafts = pairs.flatMap((pair): Draft[] => {
    if (!pair) return [];
    const {
      scene,
      firstElement,
      elements: shown,
    } = grounderScene({ description: pair.words, screen });
    const index = shown.indexOf(pair.element);
    return index < 0
      ? []
      : [
          {
            scene,
            targets: [{ head: "action", item: firstElement + index, column: 0, weight: 1 }],
          },
        ];
  });
  return { drafts, shortfall: isTargeted(step.action) && !target ? "no-target" : undefined };
}
