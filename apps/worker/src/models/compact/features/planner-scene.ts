import { at, range } from "@tandem/core/common";
import {
  type Action,
  type ActionType,
  actionValue,
  directions,
  type Element,
  finishStatuses,
  hasState,
  pointerTypes,
} from "@tandem/core/gui";
import {
  type Description,
  describeElements,
  elementOf,
  type Observation,
  Query,
  sentenceOf,
  shortlist,
} from "@tandem/core/planning";
import type { Card } from "../card.ts";
import { Features, type Scene } from "./scene.ts";
import { addMention, MAX_ELEMENTS, sentenceAndScreen } from "./sentence-and-screen.ts";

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
  /** The text of each column of the `value` head. */
  valueTexts: string[];
}

const PAST_ACTIONS_SHOWN = 3;
const MAX_OPTIONS = 40;
const KEYS = [
  "Enter",
  "Tab",
  "Escape",
  "Backspace",
  "ArrowUp",
  "ArrowDown",
  "ArrowLeft",
  "ArrowRight",
];

const fixedValues: Partial<Record<ActionType, readonly string[]>> = {
  scroll: directions,
  key: KEYS,
  finish: finishStatuses,
};
const textTypes: readonly ActionType[] = ["type", "select", "open_app", "navigate"];

export function takesValue(type: ActionType): boolean {
  return textTypes.includes(type) || type in fixedValues;
}

export function plannerScene(observation: Observation, card: Card): PlannerScene {
  const { screen, history } = observation;
  const sentence = sentenceOf(observation);
  const query = new Query(sentence);
  const all = screen.elements ?? [];
  const descriptions = new Map(describeElements(all).map((own, index) => [at(all, index), own]));
  const elements = shortlist(all, sentence, MAX_ELEMENTS);
  const { scene, firstElement } = sentenceAndScreen(query, screen, elements);
  const values = new ValueColumns(scene, query, history);

  const subjects = elements.map((element, index): Subject => {
    const types = card.elementRepertoire.filter((type) => suits(type, element));
    return {
      item: firstElement + index,
      element,
      descriptions: (descriptions.get(element) ?? []).filter(({ style }) =>
        card.styles.includes(style),
      ),
      types,
      values: types.some(takesValue) ? values.forElement(element) : [],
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
  return { scene, subjects, valueTexts: values.texts };
}

function suits(type: ActionType, element: Element): boolean {
  const list =
    element.options !== undefined || element.role === "select" || element.role === "listbox";
  if (type === "select")
    return list || (element.role === "combobox" && !hasState(element, "editable"));
  if (type === "type") return !list && hasState(element, "editable");
  return pointerTypes.some((pointer) => pointer === type);
}

function addHistory(
  scene: Scene,
  query: Query,
  history: readonly Action[],
  subjects: readonly Subject[],
): void {
  const elements = subjects.flatMap(({ element }) => element ?? []);
  for (const [age, action] of history.toReversed().entries()) {
    const element = elementOf(action, elements);
    const target = element && subjects.find((subject) => subject.element === element)?.item;
    if (target !== undefined)
      at(scene.items, target).set(age === 0 ? "past:acted-last" : "past:acted", 1);
    const mention = query.mentionOf(actionValue(action));
    if (mention) at(scene.items, mention.first).set("past:entered", 1);
    if (age >= PAST_ACTIONS_SHOWN) continue;

    const features = new Features().add(`past:${age}`).add(`past:${action.type}`);
    if (action.type in fixedValues) features.add(`past:${actionValue(action)}`);
    const item = scene.addItem(features);
    if (target !== undefined) scene.link("acted-on", item, target);
  }
}

/** The values that a plan may carry: phrases of the instruction, a list's options, and fixed ones. */
class ValueColumns {
  readonly texts: string[] = [];
  private phraseColumns: number[] | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly query: Query,
    private readonly history: readonly Action[],
  ) {}

  forElement({ options, value }: Element): number[] {
    if (!options?.length) return this.phrases();
    const said = (option: string): number => Number(this.query.mentionOf(option) !== undefined);
    return options
      .toSorted((a, b) => said(b) - said(a))
      .slice(0, MAX_OPTIONS)
      .map((option) => {
        const mention = this.query.mentionOf(option);
        const features = new Features().add("option").add("option:chosen", option === value);
        addMention(features, "option", mention);
        return this.add(option, features, mention);
      });
  }

  forScreen(type: ActionType): number[] {
    if (textTypes.includes(type)) return this.phrases();
    return (fixedValues[type] ?? []).map((text) =>
      this.add(text, new Features().add(`fixed:${text}`)),
    );
  }

  private phrases(): number[] {
    const entered = new Set(this.history.map(actionValue));
    this.phraseColumns ??= this.query.spans.map((span) => {
      const tokens = range(span.last - span.first + 1, span.first).map((index) =>
        at(this.query.tokens, index),
      );
      const features = new Features()
        .add(`phrase:${tokens.length}`)
        .add(
          "phrase:quoted",
          tokens.some(({ quoted }) => quoted),
        )
        .add(
          "phrase:capitals",
          tokens.every(({ text }) => /^\p{Lu}/u.test(text)),
        )
        .add("phrase:entered", entered.has(span.text));
      return this.add(span.text, features, span);
    });
    return this.phraseColumns;
  }

  private add(text: string, features: Features, ends?: { first: number; last: number }): number {
    this.scene.values.push({ features, ends });
    return this.texts.push(text) - 1;
  }
}
