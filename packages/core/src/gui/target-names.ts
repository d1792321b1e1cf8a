import type { Action } from "./action.ts";
import { elementOf } from "./place.ts";
import type { Element, Screen } from "./screen.ts";

const MOST_CHARACTERS = 80;

/** As JSON, page text cannot end its line or pass for a part of a prompt. */
export function nameElement({ role, text, label }: Element = {}): string | null {
  const words = [...(label || text || "")].slice(0, MOST_CHARACTERS).join("");
  const kind = role?.match(/^[\w -]{1,30}$/)?.[0];
  return [kind, words && JSON.stringify(words)].filter(Boolean).join(" ") || null;
}

/** What an action was aimed at, in words, read from the screen on which it was taken. */
export function nameTarget(action: Action, { elements = [] }: Screen): string | null {
  return nameElement(elementOf(action, elements));
}
