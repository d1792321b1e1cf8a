import type { Action } from "./action.ts";
import { elementOf } from "./place.ts";
import type { Element, Screen } from "./screen.ts";

const MOST_CHARACTERS = 80;

/** As JSON, page text cannot end its line or pass for a part of a prompt. */
export function nameElement({ role, text, label, row }: Element = {}): string | null {
  const quote = (words = ""): string =>
    words && JSON.stringify([...words].slice(0, MOST_CHARACTERS).join(""));
  const kind = role?.match(/^[\w -]{1,30}$/)?.[0];
  return (
    [kind, quote(label || text), row && `in the row of ${quote(row)}`].filter(Boolean).join(" ") ||
    null
  );
}

/** What an action was aimed at, in words, read from the screen on which it was taken. */
export function nameTarget(action: Action, { elements = [] }: Screen): string | null {
  return nameElement(elementOf(action, elements));
}
