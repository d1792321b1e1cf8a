import { wordsOf } from "../common/index.ts";
import { type Element, hasState } from "../gui/index.ts";
import type { Mention, WordQuery } from "./query.ts";

const fillers = new Set(
  `a an and as at button by click field for from go i in into is it link me my of on or page press
   the then this to with you your`.split(/\s+/),
);
const fieldRoles = /^(textbox|searchbox|spinbutton|input|textarea)$/;
const controlRoles = /^(button|link|checkbox|radio|switch|combobox|listbox|option|tab|menuitem)$/;

/** The words of a text that could tell one control from another. */
export function tellingWords(text: string | undefined): string[] {
  return wordsOf(text).filter((word) => !fillers.has(word));
}

export const isField = (element: Element): boolean => hasState(element, "editable");
export const isButton = ({ role }: Element): boolean => role === "button";
export const isToggle = ({ role = "" }: Element): boolean =>
  /^(checkbox|radio|switch|option)$/.test(role);

/** What a form is filled in with. */
export function isInput(element: Element): boolean {
  return isField(element) || isToggle(element) || element.options !== undefined;
}

export function isControl(element: Element): boolean {
  return hasState(element, "clickable") || isInput(element);
}

/** A client's element may lack the states that the browser would have given it. */
export function withStates(element: Element): Element {
  const { role = "", states = [] } = element;
  if (states.includes("clickable") || states.includes("editable")) return element;
  if (fieldRoles.test(role)) return { ...element, states: ["clickable", "editable", ...states] };
  return controlRoles.test(role) ? { ...element, states: ["clickable", ...states] } : element;
}

/** What a control is known by. An icon has only the words of its class. */
export function namesOf({ text, label, options = [], hints = [] }: Element): string[] {
  const names = [text ?? [], label ?? [], options].flat();
  return names.length > 0 ? names : hints;
}

/** Where a sentence says a name in full. "login" says "Log in", and the other way round. */
export function mentionOf(query: WordQuery, name: string | undefined): Mention | undefined {
  const joined = wordsOf(name).join("");
  const start = query.tokens.find(({ words: [word] }, index) => {
    return (
      word && joined.startsWith(word) && joined === word + query.tokens[index + 1]?.words.join("")
    );
  })?.words[0];
  const parted = start && `${start} ${joined.slice(start.length)}`;
  return query.mentionOf(name) ?? query.mentionOf(joined) ?? query.mentionOf(parted);
}

export function mentionsOf(query: WordQuery, element: Element): Mention[] {
  return namesOf(element).flatMap((name) => mentionOf(query, name) ?? []);
}

/** Whether two elements are in one list item or card, or on one line. */
export function shareRow(a: Element, b: Element): boolean {
  if (a.group !== undefined && a.group === b.group) return true;
  return a.box !== undefined && b.box !== undefined && a.box[1] < b.box[3] && b.box[1] < a.box[3];
}
