import type { Observation } from "@tandem/core/agents";
import { at } from "@tandem/core/common";
import {
  type Action,
  type ActionType,
  actionValue,
  type Element,
  elementOf,
  hasState,
  pointerTypes,
  type Screen,
} from "@tandem/core/gui";
import {
  type Description,
  describeElements,
  isMovable,
  sentenceOf,
  shortlist,
  WordQuery,
} from "@tandem/core/heuristics";
import type { Card } from "../card.ts";
import { Features, type Scene } from "./scene.ts";
import { MAX_ELEMENTS, sentenceAndScreen } from "./sentence-and-screen.ts";
import { fixedValues, takesValue, type Value, ValueColumns } from "./values.ts";

/** Something that the planner can act on: an element, or the screen as a whole. */
export interface Subject {
  item: number;
  element?: Element;
  descriptions: readonly Description[];
  types: readonly ActionType[];
  /** The columns of the `value` head that suit it. */
  values: readonly number[];
}

export interface PlannerScene {
  scene: Scene;
  subjects: Subject[];
  screen: Screen;
  /** What each column of the `value` head stands for. */
  values: Value[];
}

const PAST_ACTIONS_SHOWN = 3;
const COUNTS_NAMED = 10;

export function plannerScene(observation: Observation, card: Card): PlannerScene {
  const { screen, history } = observation;
  const sentence = sentenceOf(observation);
  const query = new WordQuery(sentence);
  const all = screen.elements ?? [];
  const descriptions = new Map(describeElements(all).map((own, index) => [at(all, index), own]));
  const elements = shortlist(all, sentence, MAX_ELEMENTS);
  const { without = [] } = card.network;
  const { scene, firstElement } = sentenceAndScreen(query, screen, elements, without);
  const values = new ValueColumns(scene, { query, history, elements, firstElement, without });

  const subjects = elements.map((element, index): Subject => {
    const types = card.elementRepertoire.filter((type) => suits(type, element));
    return {
      item: firstElement + index,
      element,
      descriptions: (descriptions.get(element) ?? []).filter(({ style }) =>
        card.styles.includes(style),
      ),
      types,
      values: values.forElement(element, types),
    };
  });
  for (const type of card.screenRepertoire) {
    const item = scene.addItem(new Features().add(`screen:${type}`));
    subjects.push({ item, descriptions: [], types: [type], values: values.forScreen(type) });
  }
  addHistory(scene, query, history, subjects);

  for (const { item, descriptions: own, types, values: columns } of subjects) {
    for (const { style, unique } of own)
      at(scene.items, item).add(`unique:${style}`, unique ? 0.3 : 0);
    const possible = types.filter((type) => !takesValue(type) || columns.length > 0);
    scene.allowed.action[item] = possible.map((type) => card.actionTypes.indexOf(type));
    scene.allowed.value[item] = columns;
    scene.allowed.style[item] = own.map(({ style }) => card.styles.indexOf(style));
  }
  return { scene, subjects, screen, values: values.all };
}

/** Of the types that take a value, at most one suits an element. */
function suits(type: ActionType, element: Element): boolean {
  const list =
    element.options !== undefined || element.role === "select" || element.role === "listbox";
  if (type === "select")
    return list || (element.role === "combobox" && !hasState(element, "editable"));
  if (type === "type") return !list && hasState(element, "editable");
  if (type === "drag") return isMovable(element) && !suits("select", element);
  return pointerTypes.some((pointer) => pointer === type);
}

function addHistory(
  scene: Scene,
  query: WordQuery,
  history: readonly Action[],
  subjects: readonly Subject[],
): void {
  const elements = subjects.flatMap(({ element }) => element ?? []);
  for (const [age, action] of history.toReversed().entries()) {
    // What was dragged is now where the drag ended.
    const element = elementOf(
      action.type === "drag" ? { ...action, point: action.to } : action,
      elements,
    );
    const target = element && subjects.find((subject) => subject.element === element)?.item;
    if (target !== undefined)
      at(scene.items, target)
        .set(age === 0 ? "past:acted-last" : "past:acted", 1)
        .set(`past:took-${action.type}`, 1);
    const mention = query.mentionOf(actionValue(action));
    if (mention) at(scene.items, mention.first).set("past:entered", 1);
    if (age >= PAST_ACTIONS_SHOWN) continue;

    const features = new Features().add(`past:${age}`).add(`past:${action.type}`);
    if (action.type in fixedValues) features.add(`past:${actionValue(action)}`);
    if (age === 0) features.add(`past:count:${Math.min(history.length, COUNTS_NAMED)}`);
    if (!element) features.add("past:target-gone");
    const item = scene.addItem(features);
    if (target !== undefined) scene.link("acted-on", item, target);
  }
}
