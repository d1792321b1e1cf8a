import { computeAccessibleName } from "dom-accessibility-api";
import { is, tidy } from "./dom.ts";

/** An icon font draws its icons with these. They spell nothing. */
const PRIVATE_USE = /\p{Co}/gu;

/** The element's name by the W3C's Accessible Name Computation. Empty if it has none. */
export function accessibleName(element: Element): string {
  const name = computeAccessibleName(element, {
    computedStyleSupportsPseudoElements: true,
    // A screen lists what is drawn, also where the page hides it from screen readers.
    hidden: element.ariaHidden === "true",
  });
  // HTML-AAM ends with the placeholder, which the library leaves out.
  return tidy(name.replace(PRIVATE_USE, "")) || placeholderOf(element);
}

function placeholderOf(element: Element): string {
  const isNative = is(element, "input") || is(element, "textarea");
  return tidy((isNative && element.placeholder) || element.ariaPlaceholder);
}

/** What a page says of an element besides its name: a placeholder or a tooltip. */
export function descriptionsOf(element: Element): string[] {
  return [placeholderOf(element), tidy(element.getAttribute("title"))].filter(Boolean);
}

/** Whether two texts differ only in their spaces and icons. */
export function readAlike(one: string, other: string): boolean {
  const letters = (text: string): string => text.replace(PRIVATE_USE, "").replace(/\s/g, "");
  return one === other || letters(one) === letters(other);
}
