import type { ObservedStep, Plan } from "@tandem/core/agents";
import { at, type Random } from "@tandem/core/common";
import { actionValue, type Element, needsTarget, referenceElement } from "@tandem/core/gui";
import { type Description, describeElements, type Style } from "@tandem/core/heuristics";
import type { Card } from "./card.ts";
import { grounderScene } from "./features/grounder-scene.ts";
import { plannerScene, type Subject } from "./features/planner-scene.ts";
import type { Scene } from "./features/scene.ts";
import { columnOf } from "./features/value-of.ts";
import { takesValue } from "./features/values.ts";
import type { TrainingExample } from "./learner.ts";

interface RawExample {
  scene: Scene;
  targets: TrainingExample["targets"];
}

/** Why a step teaches less than it might. */
export type Shortfall = "no-target" | "no-type" | "no-value";

export const shortfallMessages: Record<Shortfall, string> = {
  "no-target": "were left out, since their target is not among the elements that the model reads",
  "no-type": "were left out, since a compact planner cannot take their action on that target",
  "no-value": "teach no value, since theirs is in neither the instruction nor the screen",
};

interface Described {
  element: Element;
  words: string;
}

interface RawExamples {
  drafts: RawExample[];
  shortfall?: Shortfall;
}

/**
 * The wording to learn: that of the verified plans, or without any list of them, the plainest
 * that fits no other element. Smoothing keeps the other styles within reach of GRPO's sampling.
 */
function styleWeights(
  descriptions: readonly Description[],
  plans: readonly Plan[] | undefined,
  smoothing: number,
): [Style, number][] {
  const right = plans
    ? descriptions.filter(({ words }) => plans.some(({ description }) => description === words))
    : descriptions.filter(({ unique }) => unique).slice(0, 1);
  if (right.length === 0) return [];
  return descriptions.map((each) => [
    each.style,
    smoothing / descriptions.length + (right.includes(each) ? (1 - smoothing) / right.length : 0),
  ]);
}

/** The planner learns the reference action on every step, also where no plan was verified. */
export async function plannerExamples(
  { step, observation, plans }: ObservedStep,
  card: Card,
  labelSmoothing = 0,
): Promise<RawExamples> {
  const planned = await plannerScene(observation, card);
  const { scene, subjects } = planned;
  const { type } = step.action;
  const targeted = needsTarget(step);
  const element = targeted ? referenceElement(step) : undefined;
  const fitting = subjects.filter((each) =>
    targeted ? element && each.element === element : !each.element && each.types.includes(type),
  );
  const isSuggested = ({ suggested }: Subject): boolean =>
    suggested?.type === type && actionValue(suggested) === actionValue(step.action);
  const subject = fitting.find(isSuggested) ?? fitting.find(({ suggested }) => !suggested);
  if (!subject) return { drafts: [], shortfall: targeted ? "no-target" : "no-type" };
  const { item } = subject;
  const column = card.actionTypes.indexOf(type);
  if (!scene.allowed.action[item]?.includes(column)) return { drafts: [], shortfall: "no-type" };

  const targets: TrainingExample["targets"][number][] = [
    { head: "action", item, column, weight: 1 },
  ];
  for (const [style, weight] of styleWeights(subject.descriptions, plans, labelSmoothing)) {
    targets.push({ head: "style", item, column: card.styles.indexOf(style), weight });
  }
  const needsValue = takesValue(type) && !subject.suggested;
  const value = needsValue ? columnOf(step.action, subject, planned) : undefined;
  if (value === undefined) scene.dropValues();
  else targets.push({ head: "value", item, column: value, weight: 1 });
  const lacksValue = needsValue && value === undefined;
  return { drafts: [{ scene, targets }], shortfall: lacksValue ? "no-value" : undefined };
}

/**
 * Without verified plans, the grounder learns the target in the words that a planner would use,
 * and one element at random in any unambiguous words: a screen is full of free examples.
 */
function ownDescriptions(
  { step, observation }: ObservedStep,
  target: Element | undefined,
  random: Random,
): Described[] {
  const elements = observation.screen.elements ?? [];
  const described = describeElements(elements).flatMap((own, index) =>
    own
      .filter(({ unique }) => unique)
      .map(({ words }) => ({ element: at(elements, index), words })),
  );
  return [
    described.find(({ element }) => element === target) ?? [],
    described.length > 0 ? random.pick(described) : [],
    target && step.stepInstruction ? { element: target, words: step.stepInstruction } : [],
  ].flat();
}

export async function grounderExamples(
  observed: ObservedStep,
  card: Card,
  random: Random,
): Promise<RawExamples> {
  const {
    step,
    observation: { screen },
    plans,
  } = observed;
  const target = referenceElement(step);
  const pairs = plans
    ? plans.flatMap(({ description }) =>
        target && description ? { element: target, words: description } : [],
      )
    : ownDescriptions(observed, target, random);
  const drafts: RawExample[] = [];
  for (const { element, words } of pairs) {
    const { scene, firstElement, elements } = await grounderScene(
      { description: words, screen },
      card,
    );
    const index = elements.indexOf(element);
    if (index < 0) continue;
    const item = firstElement + index;
    drafts.push({ scene, targets: [{ head: "action", item, column: 0, weight: 1 }] });
  }
  return { drafts, shortfall: needsTarget(step) && !target ? "no-target" : undefined };
}
