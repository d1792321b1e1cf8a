import type { Ability, Observation } from "../agents/index.ts";
import { at, sum, wordsOf } from "../common/index.ts";
import { actionValue, type Element, elementOf, hasState, placeOf } from "../gui/index.ts";
import { type Cue, cuesOf, namedGroups } from "./cues.ts";
import { copiedEntries, saidEntries, type TypedValue } from "./entries.ts";
import { couldHold, Form, standsOut } from "./forms.ts";
import { gesturesOn } from "./gestures.ts";
import { WordQuery } from "./query.ts";
import { scaled, type WeightedAction } from "./weighted.ts";

/**
 * What someone new to a site would try: controls over plain text, things that the instruction
 * points at, a form's fields before its button, and nothing twice. It steers exploration only; no
 * evaluated agent uses it. The weights sum to 1.
 */
export function priorActions(
  observation: Observation,
  without: readonly Ability[] = [],
): WeightedAction[] {
  const prior = new ExplorationPrior(observation, without);
  const { query, elements } = prior;
  const gestures = without.includes("gestures")
    ? []
    : gesturesOn(query, { ...observation.screen, elements }, (each) => prior.salience(each));
  return scaled([...prior.presses(), ...gestures], 1);
}

/** A text to type, how much it looks like a value, and the fields that it seems meant for. */
interface Typing {
  text: string;
  weight: number;
  fields: Element[];
  entered: boolean;
}

const QUOTATION = 1;
const NAME = 0.3;
/** The weight of a field that already holds what was asked for. */
const SETTLED = 0.05;

class ExplorationPrior {
  readonly query: WordQuery;
  readonly elements: Element[];
  private readonly cues: Map<Element, Cue[]>;
  private readonly used: (Element | undefined)[];
  private readonly namedGroups: Set<string>;
  private readonly emptyFields: Element[];
  private readonly typings: Typing[];

  constructor({ instruction, history, screen }: Observation, without: readonly Ability[]) {
    const query = new WordQuery(instruction);
    const elements = (screen.elements ?? []).filter((each) => !hasState(each, "disabled"));
    const entered = new Set(history.map(actionValue));
    const form = new Form(query, elements);
    const sees = !without.includes("cues");
    this.query = query;
    this.elements = elements;
    this.cues = sees ? cuesOf(query, elements) : new Map();
    this.used = history.map((action) => elementOf(action, elements));
    this.namedGroups = namedGroups(query, elements);
    this.emptyFields = form.fields.filter(
      (field) => !field.value && !field.options && !hasState(field, "covered"),
    );
    this.typings = [
      ...saidEntries(query),
      ...(without.includes("copying") ? [] : copiedEntries(query, elements)),
    ].map((entry) => ({
      text: entry.text,
      weight: this.likeAValue(entry),
      fields: sees ? form.fieldsFor(entry) : [],
      entered: entered.has(entry.text),
    }));
  }

  /** Clicks, typing and choices from lists. */
  presses(): WeightedAction[] {
    const unfinished = this.isUnfinished();
    const filling = this.used.some((element) => element && isInput(element));
    return this.elements.flatMap((element) => {
      if (hasState(element, "covered")) return [];
      if (element.options?.length) return this.choices(element);
      if (hasState(element, "editable")) return this.entries(element);
      // A shape or an icon is more often there to be clicked than a text is.
      let weight = hasState(element, "clickable") ? 1 : element.text ? 0.15 : 0.4;
      if (unfinished && !isInput(element)) weight *= 0.1;
      else if (filling && element.role === "button") weight *= 5;
      if (filling && element.role === "link") weight *= 0.3;
      return {
        action: { type: "click", ...placeOf(element) },
        weight: weight * this.salience(element),
      };
    });
  }

  /** How much the instruction and the history single an element out. */
  salience(element: Element): number {
    const { query } = this;
    const mention = query.mentionOf(element.text) ?? query.mentionOf(element.label);
    const shared = Math.max(
      query.coverage(wordsOf(element.text)),
      query.coverage(wordsOf(element.label)),
      query.coverage(element.hints ?? []),
      query.coverage(wordsOf(element.role)),
    );
    const named = mention ? (mention.quoted && mention.exact ? 12 : 5) : 1 + 4 * shared;
    const pointedAt = this.cues.get(element)?.some(({ token }) => token !== undefined);
    const inNamedGroup = element.group !== undefined && this.namedGroups.has(element.group);
    return (
      Math.max(named, pointedAt ? 15 : 0) *
      (inNamedGroup ? 3 : 1) *
      (this.used.includes(element) ? 0.1 : 1) *
      (hasState(element, "covered") ? 0.1 : 1)
    );
  }

  /** Whether the instruction asks for something that the screen's form does not yet hold. */
  private isUnfinished(): boolean {
    const unticked = (element: Element): boolean =>
      element.role === "checkbox" &&
      !hasState(element, "checked") &&
      this.query.mentionOf(element.label) !== undefined;
    const waiting = ({ weight, entered, fields }: Typing): boolean =>
      this.emptyFields.some(
        (field) => fields.includes(field) || (weight === QUOTATION && !entered),
      );
    return (
      this.elements.some(
        (element) => unticked(element) || this.wantedOptions(element).length > 0,
      ) || this.typings.some(waiting)
    );
  }

  private wantedOptions({ options = [], value }: Element): string[] {
    const said = options.filter((option) => this.query.mentionOf(option));
    return said.some((option) => option === value) ? [] : said;
  }

  private choices(list: Element): WeightedAction[] {
    const wanted = this.wantedOptions(list);
    const choices = (list.options ?? []).map(
      (text): WeightedAction => ({
        action: { type: "select", text, ...placeOf(list) },
        weight: wanted.includes(text) ? 50 : 1,
      }),
    );
    if (wanted.length > 0) return scaled(choices, 10 * this.salience(list));
    return scaled(choices, this.query.mentionOf(list.value) ? SETTLED : 2 * this.salience(list));
  }

  private entries(field: Element): WeightedAction[] {
    const place = placeOf(field);
    const own = this.typings.filter(({ fields }) => fields.includes(field));
    const fit = ({ text, weight, fields, entered }: Typing): number => {
      if (fields.includes(field)) return 4 * Math.max(weight, NAME);
      if (!couldHold(field, text)) return weight / 20;
      return weight * (entered ? 0.1 : 1) * (own.length > 0 || fields.length > 0 ? 0.1 : 1);
    };
    const typings = this.typings.map(
      (typing): WeightedAction => ({
        action: { type: "type", text: typing.text, ...place },
        weight: fit(typing),
      }),
    );
    // A field is worth as much as its best value, and the empty ones are worth something together.
    const best = Math.max(1 / Math.max(1, this.emptyFields.length), ...this.typings.map(fit));
    const need = field.value ? 1 : 5 * best * (field === this.emptyFields[0] ? 2 : 1);
    const click: WeightedAction = {
      action: { type: "click", ...place },
      weight: 0.05 * sum(typings.map(({ weight }) => weight)) || 1,
    };
    const settled = own.some(({ text }) => text === field.value);
    return scaled([click, ...typings], settled ? SETTLED : need * this.salience(field));
  }

  /** Quotations are the likeliest values, then names and numbers, then what the page shows. */
  private likeAValue(entry: TypedValue): number {
    if ("element" in entry) {
      const singled = this.cues
        .get(entry.element)
        ?.some(({ name, token }) => token !== undefined || name === "after-said");
      const said = this.query.tokensWith(entry.source.replace("-word", "")).length > 0;
      const likely = entry.source === "said-word" || said || (singled && entry.source === "whole");
      return likely ? NAME : (entry.source === "whole" ? 0.2 : 0.03) / this.elements.length;
    }
    const tokens = this.query.tokens.slice(entry.span.first, entry.span.last + 1);
    const isCaption = this.elements.some(
      ({ text, options }) => text === entry.text || options?.includes(entry.text),
    );
    const weight = at(tokens, 0).quoted ? QUOTATION : NAME;
    if (tokens.every(standsOut)) return isCaption ? weight / 10 : weight;
    return 0.02 / tokens.length ** 2;
  }
}

function isInput(element: Element): boolean {
  return (
    hasState(element, "editable") ||
    element.options !== undefined ||
    element.role === "checkbox" ||
    element.role === "radio"
  );
}
