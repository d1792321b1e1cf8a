import type { Observation } from "../agents/index.ts";
import { groupBy, wordsOf } from "../common/index.ts";
import { DIALOG_CANCEL, type Element, hasState } from "../gui/index.ts";
import {
  isButton,
  isControl,
  isField,
  isInput,
  mentionOf,
  mentionsOf,
  namesOf,
  shareRow,
  tellingWords,
} from "./names.ts";
import { type Mention, WordQuery } from "./query.ts";

/** A button that throws entries away is pressed only when it is named. */
const discarding = /^(back|cancel|clear|close|delete|discard|remove|reset)$/;

const isWithin = (inner: Mention, outer: Mention): boolean =>
  outer.first <= inner.first &&
  inner.last <= outer.last &&
  inner.last - inner.first < outer.last - outer.first;

/** Those named in full, and those that share the most with the words that no such name explains. */
function namedControls(query: WordQuery, controls: readonly Element[]): Element[] {
  const said = controls.flatMap((control) => mentionsOf(query, control));
  const mentions = [...new Map(said.map((each) => [`${each.first} ${each.last}`, each])).values()];
  const isWhole = (mention: Mention): boolean => !mentions.some((each) => isWithin(mention, each));
  const spare = new Set(
    query.tokens
      .filter((_, index) => !mentions.some(({ first, last }) => first <= index && index <= last))
      .flatMap(({ words }) => words),
  );
  const shared = controls.map(({ text, label }) =>
    tellingWords(`${text ?? ""} ${label ?? ""}`).filter((word) => spare.has(word)),
  );
  const most = new Map<string, number>();
  for (const words of shared) {
    for (const word of words) most.set(word, Math.max(most.get(word) ?? 0, words.length));
  }
  return controls.filter(
    (control, index) =>
      mentionsOf(query, control).some(isWhole) ||
      shared[index]?.some((word, _, words) => most.get(word) === words.length),
  );
}

/** Of controls that are alike but for their row, those in the row that the sentence says most of. */
function inNamedRows(controls: Element[], said: readonly Element[]): Element[] {
  const alike = groupBy(controls, (control) => `${control.role} ${namesOf(control).join(" ")}`);
  return [...alike.values()].flatMap((likes) => {
    if (likes.length === 1) return likes;
    const others = said.filter(({ text }) => text !== likes[0]?.text);
    const counts = likes.map(
      (like) => others.flatMap((each) => (shareRow(each, like) ? wordsOf(each.text) : [])).length,
    );
    const most = counts.reduce((a, b) => Math.max(a, b));
    return likes.filter((_, index) => counts[index] === most);
  });
}

/** Runs of inputs with the buttons after them: forms, as far as a screen shows. */
function formsOf(controls: readonly Element[]): Element[][] {
  const forms: Element[][] = [];
  for (const control of controls) {
    const open = forms.at(-1);
    if (isInput(control) && (!open || open.some(isButton))) forms.push([control]);
    else if (isInput(control) || isButton(control)) open?.push(control);
  }
  return forms;
}

/** The fields of the forms in question, and a way to send them. */
function formParts(controls: readonly Element[], named: ReadonlySet<Element>): Element[] {
  const forms = formsOf(controls);
  const meant = forms.filter((form) => form.some((control) => named.has(control)));
  const sends = (button: Element): boolean =>
    isButton(button) && !wordsOf(button.text).some((word) => discarding.test(word));
  return (meant.length > 0 ? meant : forms.filter((form) => form.some(isField))).flatMap((form) => {
    const hasNamedButton = form.some((control) => isButton(control) && named.has(control));
    return form.filter((control) => isField(control) || (!hasNamedButton && sends(control)));
  });
}

/** A choice is spelled as the sentence spells it, and a list keeps the other options that are named. */
function asSaid(query: WordQuery, element: Element): Element {
  const options = element.options?.filter(
    (each) => each !== element.value && mentionOf(query, each),
  );
  if (options?.length) return { ...element, options };
  const label = isField(element) ? undefined : query.mentionOf(element.label)?.text;
  return label ? { ...element, label } : element;
}

/**
 * Cuts a page down to the part that the instruction is about: the controls that it names, and the
 * rest of their forms. With no control named, all but a dialog's Cancel stay, and any text that is named.
 */
export function narrow(observation: Observation): Observation {
  const { instruction, screen } = observation;
  const { elements = [] } = screen;
  const query = new WordQuery(instruction);
  const controls = elements.filter(
    (each) => isControl(each) && !hasState(each, "disabled") && !hasState(each, "covered"),
  );
  if (controls.length === 0) return observation;

  const said = elements.filter(({ text }) => query.mentionOf(text));
  const named = new Set(inNamedRows(namedControls(query, controls), said));
  // A script can make any text a control.
  const kept = new Set(
    named.size > 0
      ? [...named, ...formParts(controls, named)]
      : [...controls.filter(({ id }) => id !== DIALOG_CANCEL), ...said],
  );
  const shown = elements.filter((element) => kept.has(element));
  return {
    ...observation,
    screen: { ...screen, elements: shown.map((element) => asSaid(query, element)) },
  };
}
