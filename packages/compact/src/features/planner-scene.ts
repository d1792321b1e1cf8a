import type { Observation } from "@tandem/core/agents";
import { at } from "@tandem/core/common";
import { isTaskOnly } from "@tandem/core/environments";
import {
  type Action,
  type ActionType,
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
import { addHistory } from "./history.ts";
import { Features, type Scene } from "./scene.ts";
import { MAX_ELEMENTS, sentenceAndScreen } from "./sentence-and-screen.ts";
import { addSuggestion } from "./suggestion.ts";
import { takesValue, type Value, ValueColumns } from "./values.ts";

/** Something that the planner can act on: an element, or the screen as a whole. */
export interface Subject {
  item: number;
  element?: Element;
  descriptions: readonly Description[];
  types: readonly ActionType[];
  /** The columns of the `value` head that suit it. */
  values: readonly number[];
  /** The whole action, where the subject is what the planner's skills suggest. */
  suggested?: Action;
}

export interface PlannerScene {
  scene: Scene;
  subjects: Subject[];
  screen: Screen;
  /** What each column of the `value` head stands for. */
  values: Value[];
}

/** The most words of an unquoted value, for the models that were trained with so many on offer. */
const LONGEST_PHRASE = 8;

export async function plannerScene(observation: Observation, card: Card): Promise<PlannerScene> {
  const { screen, history } = observation;
  const sentence = sentenceOf(observation);
  const query = new WordQuery(sentence, card.meanings ? LONGEST_PHRASE : undefined);
  const all = screen.elements ?? [];
  const descriptions = new Map(describeElements(all).map((own, index) => [at(all, index), own]));
  const describedAs = (element?: Element): Description[] =>
    ((element && descriptions.get(element)) ?? []).filter(({ style }) =>
      card.styles.includes(style),
    );
  const elements = shortlist(all, sentence, MAX_ELEMENTS);
  const { without = [] } = card.network;
  const read = await sentenceAndScreen(query, screen, elements, card);
  const { scene, firstElement } = read;
  const references = card.meanings ? read.references : undefined;
  const sources = { query, history, elements, firstElement, references, without };
  const values = new ValueColumns(scene, sources);

  const subjects = elements.map((element, index): Subject => {
    const types = card.elementRepertoire.filter((type) => suits(type, element));
    return {
      item: firstElement + index,
      element,
      descriptions: describedAs(element),
      types,
      values: values.forElement(element, types),
    };
  });
  for (const type of card.screenRepertoire) {
    const item = scene.addItem(
      new Features().add(`screen:${type}`).add(`screen:${type}:task-only`, isTaskOnly(screen)),
    );
    subjects.push({ item, descriptions: [], types: [type], values: values.forScreen(type) });
  }
  if (card.skillSet) {
    const { item, action } = await addSuggestion(scene, subjects, observation, card.skillSet);
    const element = elementOf(action, all);
    const own = describedAs(element);
    subjects.push({
      item,
      element,
      descriptions: own,
      types: [action.type],
      values: [],
      suggested: action,
    });
  }
  addHistory(read, query, observation, elements);

  for (const { item, descriptions: own, types, values: columns, suggested } of subjects) {
    for (const { style, unique } of own)
      at(scene.items, item).add(`unique:${style}`, unique ? 0.3 : 0);
    const possible = types.filter((type) => suggested || !takesValue(type) || columns.length > 0);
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
