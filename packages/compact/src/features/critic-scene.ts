import { breaksRule, type Observation, type Rule } from "@tandem/core/agents";
import { at } from "@tandem/core/common";
import { type Action, actionKey, elementOf, isGivingUp, isTargeted } from "@tandem/core/gui";
import type { Cell } from "../batch.ts";
import type { Card } from "../card.ts";
import { type PlannerScene, plannerScene } from "./planner-scene.ts";
import { Features } from "./scene.ts";
import { columnOf } from "./value-of.ts";
import { takesValue } from "./values.ts";

/** The planner's scene, with the rules' verdict on each element and a place for "none of these". */
export async function criticScene(
  observation: Observation,
  rules: readonly Rule[],
  card: Card,
): Promise<PlannerScene> {
  const planned = await plannerScene(observation, card);
  const { scene, subjects } = planned;
  for (const { item, element } of subjects) {
    if (element && breaksRule(element, observation, rules))
      at(scene.items, item).add("breaks-rule");
  }
  scene.allowed.action[scene.addItem(new Features().add("nothing-fits"))] = [0];
  return planned;
}

const answerOf = (action: Action): string | undefined =>
  action.type === "finish" && !isGivingUp(action) ? action.text : undefined;

/** Two answers differ, but two reasons for giving up do not. */
const isSame = (one: Action, other: Action): boolean =>
  actionKey(one) === actionKey(other) && answerOf(one) === answerOf(other);

/**
 * The outputs whose log-probabilities add up to an action's. Nothing for an action that the
 * network cannot express. A value that it could not have chosen is left out, and so not judged.
 */
export function cellsOf(action: Action, planned: PlannerScene, card: Card): Cell[] | undefined {
  const { scene, subjects } = planned;
  const column = card.actionTypes.indexOf(action.type);
  const own = subjects.find(({ suggested }) => suggested && isSame(suggested, action));
  if (own) return [{ head: "action", item: own.item, column }];

  const element = elementOf(
    action,
    subjects.flatMap((subject) => subject.element ?? []),
  );
  const subject = subjects.find(
    (each) =>
      !each.suggested &&
      (isTargeted(action)
        ? element && each.element === element
        : !each.element && each.types.includes(action.type)),
  );
  if (!subject || !scene.allowed.action[subject.item]?.includes(column)) return undefined;

  const { item } = subject;
  const value = takesValue(action.type) ? columnOf(action, subject, planned) : undefined;
  return [
    { head: "action", item, column },
    ...(value === undefined ? [] : [{ head: "value" as const, item, column: value }]),
  ];
}
