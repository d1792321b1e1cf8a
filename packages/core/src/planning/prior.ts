import { at, sum } from "../common/index.ts";
import { type Action, actionValue, type Element, hasState } from "../gui/index.ts";
import { placeOf } from "./place.ts";
import type { Observation } from "./plan.ts";
import { Query } from "./query.ts";
import { type Span, wordsOf } from "./words.ts";

export interface WeightedAction {
  action: Action;
  weight: number;
}

/**
 * What a stranger to any site would try: controls over plain text, things that the instruction
 * names, empty fields, and nothing twice. It steers exploration only; no evaluated agent uses it.
 * The weights sum to 1.
 */
export function priorActions({ instruction, history, screen }: Observation): WeightedAction[] {
  const query = new Query(instruction);
  const used = new Set(history.map((action) => ("element" in action ? action.element : undefined)));
  const typed = new Set(history.map(actionValue));
  const elements = (screen.elements ?? []).filter((each) => !hasState(each, "disabled"));
  const namedGroups = new Set(
    elements.filter(({ text }) => query.mentionOf(text)).map(({ group }) => group),
  );

  const actions = elements.flatMap((element) => {
    const inNamedGroup = element.group !== undefined && namedGroups.has(element.group);
    const weight =
      appeal(element, query) *
      (inNamedGroup ? 3 : 1) *
      (used.has(element.id) ? 0.05 : 1) *
      (hasState(element, "covered") ? 0.1 : 1);
    return scaled(actionsOn(element, query, typed), weight);
  });
  return scaled(actions, 1);
}

function appeal(element: Element, query: Query): number {
  const control = hasState(element, "clickable") || hasState(element, "editable");
  const mention = query.mentionOf(element.text) ?? query.mentionOf(element.label);
  const shared = Math.max(
    query.coverage(wordsOf(element.text)),
    query.coverage(wordsOf(element.label)),
    query.coverage(element.hints ?? []),
  );
  const named = mention ? (mention.quoted && mention.exact ? 12 : 5) : 1 + 3 * shared;
  const unfilled =
    element.options !== undefined || (hasState(element, "editable") && !element.value);
  return (control ? 1 : 0.15) * named * (unfilled ? 5 : 1);
}

function actionsOn(element: Element, query: Query, typed: ReadonlySet<string>): WeightedAction[] {
  const place = placeOf(element);
  if (element.options?.length) {
    return element.options.map((text) => ({
      action: { type: "select", text, ...place },
      weight: query.mentionOf(text) ? 50 : 1,
    }));
  }
  const click: WeightedAction = { action: { type: "click", ...place }, weight: 0.05 };
  if (!hasState(element, "editable")) return [click];
  const entries = query.spans.map(
    (span): WeightedAction => ({
      action: { type: "type", text: span.text, ...place },
      weight: likeAValue(span, query) * (typed.has(span.text) ? 0.3 : 1),
    }),
  );
  return [click, ...scaled(entries, 1)];
}

/** Quotations are the likeliest values, then names and numbers. */
function likeAValue({ first, last }: Span, { tokens }: Query): number {
  if (at(tokens, first).quoted) return 1;
  const standsOut = tokens
    .slice(first, last + 1)
    .every(({ text, opens }) => /\d/.test(text) || (!opens && /^\p{Lu}/u.test(text)));
  return standsOut ? 0.3 : 0.01 / (last - first + 1) ** 2;
}

function scaled(actions: readonly WeightedAction[], total: number): WeightedAction[] {
  const factor = total / sum(actions.map(({ weight }) => weight));
  return actions.map(({ action, weight }) => ({ action, weight: weight * factor }));
}
