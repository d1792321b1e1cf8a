import { z } from "zod";
import { type Action, contains, type Element, hasState, type Point } from "../../gui/index.ts";
import { hasPhrase, isPhrase, urlHasPhrase } from "./phrases.ts";

const phrases = z.array(z.string().trim().min(1).max(500)).max(200).default([]);

export const forbiddenSchema = z.strictObject({
  controls: phrases.describe("Controls whose text or label has one of these, in any case."),
  urls: phrases.describe("URLs that have one of these, in any case."),
});
export type Forbidden = z.infer<typeof forbiddenSchema>;

/** What any of the lists forbids. */
export function mergeForbidden(lists: readonly Forbidden[]): Forbidden {
  return {
    controls: [...new Set(lists.flatMap(({ controls }) => controls))],
    urls: [...new Set(lists.flatMap(({ urls }) => urls))],
  };
}

export function isForbiddenUrl({ urls }: Forbidden, url: string): boolean {
  return urlHasPhrase(url, urls);
}

const namesOf = ({ text = "", label = "", description = "" }: Element): string[] => [
  text,
  label,
  description,
];

/** Plain text counts when it is the whole phrase: a script can make anything a control. */
export function isForbiddenControl({ controls }: Forbidden, element: Element): boolean {
  const names = namesOf(element);
  return hasState(element, "clickable") || hasState(element, "editable")
    ? names.some((name) => hasPhrase(name, controls))
    : names.some((name) => isPhrase(name, controls));
}

/** The element as an agent is shown it: disabled if it is forbidden, and without forbidden options. */
export function withoutForbidden(forbidden: Forbidden, element: Element): Element {
  if (isForbiddenControl(forbidden, element))
    return { ...element, states: [...new Set([...(element.states ?? []), "disabled" as const])] };
  const options = element.options?.filter((option) => !hasPhrase(option, forbidden.controls));
  return options ? { ...element, options } : element;
}

/** Nothing marks a drop zone as a control, so a drag may end on no text that has a phrase. */
export function isForbiddenDrop(
  { controls }: Forbidden,
  action: Action,
  elements: readonly Element[],
): boolean {
  if (action.type !== "drag") return false;
  const zones = elements.filter((each) => namesOf(each).some((name) => hasPhrase(name, controls)));
  return liesOn(action.to, zones);
}

/** Whether an action aims at one of these controls. */
export function aimsAt(action: Action, controls: readonly Element[]): boolean {
  if (action.type === "scroll") return false;
  if ("element" in action && action.element !== undefined)
    return controls.some(({ id }) => id === action.element);
  return "point" in action && action.point !== undefined && liesOn(action.point, controls);
}

function liesOn(point: Point, elements: readonly Element[]): boolean {
  return elements.some(
    ({ box, states }) => box && !states?.includes("covered") && contains(box, point),
  );
}
