import type { Ability } from "@tandem/core/agents";
import { at, type Span, wordsOf } from "@tandem/core/common";
import {
  type Action,
  type ActionType,
  actionValue,
  directions,
  type Element,
  finishStatuses,
  hasState,
} from "@tandem/core/gui";
import {
  copiedEntries,
  Form,
  type Stroke,
  saidEntries,
  scrollsOf,
  strokesAmong,
  type TypedValue,
  type WordQuery,
} from "@tandem/core/heuristics";
import type { Reference } from "./loose-agreement.ts";
import { Features, type Scene, type SceneValue } from "./scene.ts";
import { addMention } from "./sentence-and-screen.ts";

/** What completes an action: a text, a way to drag, or a direction and what it scrolls. */
export interface Value {
  text: string;
  stroke?: Stroke;
  within?: Element;
}

const MAX_OPTIONS = 40;
/** A value counts as near the name of a field with at most this many words between them. */
const WORDS_BETWEEN = 3;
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

export const fixedValues: Partial<Record<ActionType, readonly string[]>> = {
  scroll: directions,
  key: KEYS,
  finish: finishStatuses,
};
const textTypes: readonly ActionType[] = ["type", "select", "open_app", "navigate"];

export function takesValue(type: ActionType): boolean {
  return type === "drag" || textTypes.includes(type) || type in fixedValues;
}

interface Sources {
  query: WordQuery;
  history: readonly Action[];
  elements: readonly Element[];
  firstElement: number;
  /** Left out for a model that was trained without the values near them. */
  references?: ReadonlyMap<Element, Reference>;
  without: readonly Ability[];
}

/** Adds the values that a plan may carry to a scene, as they are asked for. */
export class ValueColumns {
  readonly all: Value[] = [];
  private offered: TypedValue[] | undefined;
  private entryColumns: number[] | undefined;
  private strokeColumns: number[] | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly sources: Sources,
  ) {}

  forElement(element: Element, types: readonly ActionType[]): number[] {
    if (types.includes("drag")) return this.strokes(element);
    if (!types.some(takesValue)) return [];
    if (element.options?.length) return this.options(element);
    const meant = this.meantFor(element);
    return [...meant, ...this.nearName(element, meant), ...this.entries()];
  }

  forScreen(type: ActionType): number[] {
    if (textTypes.includes(type)) return this.entries();
    const fixed = (text: string): Features => new Features().add(`fixed:${text}`);
    const scrolls = (type === "scroll" ? this.sources.elements : []).flatMap((within) =>
      scrollsOf(within).map((text) =>
        this.add({ text, within }, fixed(text).add("within"), this.endsAt(within)),
      ),
    );
    return [
      ...scrolls,
      ...(fixedValues[type] ?? []).map((text) => this.add({ text }, fixed(text))),
    ];
  }

  private options(list: Element): number[] {
    const { options = [], value } = list;
    const { query } = this.sources;
    const said = (option: string): number => Number(query.mentionOf(option) !== undefined);
    if (options.some(said)) this.noteFilling(list, said(value ?? "") > 0);
    return options
      .toSorted((a, b) => said(b) - said(a))
      .slice(0, MAX_OPTIONS)
      .map((text) => {
        const mention = query.mentionOf(text);
        const features = new Features().add("option").add("option:chosen", text === value);
        addMention(features.add("shared:option", query.coverage(wordsOf(text))), "option", mention);
        return this.add({ text }, features, mention);
      });
  }

  /** Columns of a field's own, for the values that stand beside its label. */
  private meantFor(field: Element): number[] {
    const { query, elements, without } = this.sources;
    if (!field.label || without.includes("cues")) return [];
    const form = new Form(query, elements);
    const meant = this.onOffer().filter((entry) => form.fieldsFor(entry).includes(field));
    const holds = meant.some(({ text }) => text === field.value);
    if (meant.length > 0) this.noteFilling(field, holds);
    return meant.map((entry) => {
      const features = this.placing(field, entry) ?? new Features();
      return this.addEntry(entry, features.add("beside-label"));
    });
  }

  /** More columns of a field's own: every phrase near its name, whatever that looks like. */
  private nearName(field: Element, meant: readonly number[]): number[] {
    const taken = new Set(meant.map((column) => at(this.all, column).text));
    return this.onOffer().flatMap((entry) => {
      const placing = taken.has(entry.text) ? undefined : this.placing(field, entry);
      return placing ? this.addEntry(entry, placing) : [];
    });
  }

  /** On which side of a field's name a phrase stands, and what is between. Nothing if it is not near. */
  private placing(field: Element, entry: TypedValue): Features | undefined {
    const name = this.sources.references?.get(field);
    if (!name || !("span" in entry)) return undefined;
    const side = entry.span.first > name.last ? "then" : "since";
    const [left, right] = side === "then" ? [name, entry.span] : [entry.span, name];
    const gap = right.first - left.last - 1;
    if (gap < 0 || gap > WORDS_BETWEEN) return undefined;
    const leading = this.sources.query.tokens.slice(left.last, right.first);
    const between = leading.slice(1);
    const hasStop = leading.some(({ closes, quoted }) => closes && !quoted);
    const hasQuotation = between.some(({ quoted }) => quoted);
    const words = between.flatMap((token) => (token.quoted ? [] : token.words));
    return new Features()
      .add(`name-${side}-gap:${gap}`)
      .add(`name-${side}-stop`, hasStop)
      .add("name-beyond-quotation", hasQuotation)
      .addWords(side, words);
  }

  /** Whether a phrase has some of a field's name in it. */
  private takesInName({ first, last }: Span): boolean {
    return [...(this.sources.references ?? [])].some(
      ([element, name]) =>
        hasState(element, "editable") && name.first <= last && first <= name.last,
    );
  }

  private entries(): number[] {
    this.entryColumns ??= this.onOffer().map((entry) => this.addEntry(entry, new Features()));
    return this.entryColumns;
  }

  private onOffer(): TypedValue[] {
    const { query, elements, without } = this.sources;
    this.offered ??= [
      ...saidEntries(query),
      ...(without.includes("copying") ? [] : copiedEntries(query, elements)),
    ];
    return this.offered;
  }

  private addEntry(entry: TypedValue, features: Features): number {
    const { query, history } = this.sources;
    const entered = history.some((action) => actionValue(action) === entry.text);
    features.add(`source:${entry.source}`).add("phrase:entered", entered);
    if ("element" in entry)
      return this.add({ text: entry.text }, features, this.endsAt(entry.element));
    const tokens = query.tokens.slice(entry.span.first, entry.span.last + 1);
    const quoted = tokens.some((token) => token.quoted);
    const inner = tokens.slice(1, -1).flatMap(({ words }) => words);
    const capitals = tokens.every(({ text }) => /^\p{Lu}/u.test(text));
    features
      .add(`phrase:${tokens.length}`)
      .add("phrase:quoted", quoted)
      .add("phrase:capitals", capitals)
      .add("phrase:has-name", this.takesInName(entry.span))
      .addWords("amid", inner);
    return this.add({ text: entry.text }, features, entry.span);
  }

  private strokes(dragged: Element): number[] {
    const { query, elements } = this.sources;
    this.strokeColumns ??= strokesAmong(elements).map((stroke) => {
      const features = new Features().add(`stroke:${stroke.way}`);
      if (stroke.way === "onto")
        return this.add({ text: "", stroke }, features, this.endsAt(stroke.element));
      return this.add(
        { text: "", stroke },
        features.add("stroke:said", query.coverage([stroke.way])),
      );
    });
    return this.strokeColumns.filter((column) => {
      const { stroke } = at(this.all, column);
      return stroke?.way !== "onto" || stroke.element !== dragged;
    });
  }

  private noteFilling(field: Element, holds: boolean): void {
    at(this.scene.items, this.itemOf(field)).add(holds ? "holds-its-value" : "lacks-its-value");
  }

  private itemOf(element: Element): number {
    return this.sources.firstElement + this.sources.elements.indexOf(element);
  }

  private endsAt(element: Element): SceneValue["ends"] {
    return { first: this.itemOf(element), last: this.itemOf(element) };
  }

  private add(value: Value, features: Features, ends?: SceneValue["ends"]): number {
    this.scene.values.push({ features, ends });
    return this.all.push(value) - 1;
  }
}
