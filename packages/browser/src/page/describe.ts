import type { ElementState } from "@tandem/core/gui";
import { drawnParent, is, isHtml, tidy } from "./dom.ts";
import { isField, takesText } from "./roles.ts";

const MOST_OWN_HINTS = 6;
const MOST_HINTS = 10;
/** Classes that follow the pointer or the focus say nothing of what an element is. */
const passingWords = new Set(["hover", "focus"]);

function wordsOf(element: Element | null): string[] {
  if (!element) return [];
  const names = `${element.getAttribute("id") ?? ""} ${element.getAttribute("class") ?? ""}`;
  const words = names.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  return words
    .map((word) => word.toLowerCase())
    .filter((word) => word.length > 1 && !passingWords.has(word));
}

/** Words from the ids and classes of an element, the icon inside it and its parent. */
export function hintsOf(element: Element, icon: Element | null): string[] {
  const own = [...new Set([...wordsOf(element), ...wordsOf(icon)])].slice(0, MOST_OWN_HINTS);
  return [...new Set([...own, ...wordsOf(drawnParent(element))])].slice(0, MOST_HINTS);
}

export function labelsOf(element: Element): HTMLLabelElement[] {
  const labelled = is(element, "input") || is(element, "select") || is(element, "textarea");
  return labelled ? [...(element.labels ?? [])] : [];
}

/** The caption of an `input` that is drawn as a button. */
export function captionOf(element: Element): string | undefined {
  if (!is(element, "input")) return undefined;
  if (element.type === "submit") return element.value || "Submit";
  if (element.type === "reset") return element.value || "Reset";
  return element.type === "button" ? element.value : undefined;
}

export function contentsOf(element: Element): string | undefined {
  if (is(element, "select")) return [...element.selectedOptions].map(optionText).join(", ");
  if (is(element, "textarea")) return element.value;
  if (is(element, "input")) {
    if (element.type === "file")
      return [...(element.files ?? [])].map(({ name }) => name).join(", ");
    const hasNone = /^(checkbox|radio|button|submit|reset|image)$/.test(element.type);
    return hasNone ? undefined : element.value;
  }
  // biome-ignore lint/performance/useDomNodeTextContent: an editor's line breaks are in its layout
  if (isField(element) && isHtml(element)) return element.innerText.trim();
  return (
    element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? undefined
  );
}

export function optionText(option: HTMLOptionElement): string {
  return tidy(option.label);
}

export function isDisabled(element: Element): boolean {
  return element.matches(':disabled, [aria-disabled="true"]');
}

/** An ARIA state of the element, or of a wrapper that starts with it. */
function aria(element: Element, name: string): string | null {
  const own = element.getAttribute(name);
  const parent = element.parentElement;
  if (own !== null || parent?.firstElementChild !== element) return own;
  return parent.getAttribute(name);
}

function expansionOf(element: Element): string | null {
  const parent = element.parentElement;
  if (element.localName === "summary" && parent && is(parent, "details")) return `${parent.open}`;
  return aria(element, "aria-expanded");
}

/** The states that an element's own markup gives. */
export function statesOf(element: Element): ElementState[] {
  const states: ElementState[] = [];
  const disabled = isDisabled(element);
  // A label stands in for a checkbox that the page has hidden in order to draw its own.
  const toggle = (is(element, "label") && element.control) || element;
  const takesFiles = is(element, "input") && element.type === "file";
  if (isField(element) && (takesText(element) || takesFiles) && !disabled) states.push("editable");
  if (
    (is(toggle, "input") && toggle.checked) ||
    element.getAttribute("aria-checked") === "true" ||
    element.getAttribute("aria-pressed") === "true"
  ) {
    states.push("checked");
  }
  if ((is(element, "option") && element.selected) || aria(element, "aria-selected") === "true") {
    states.push("selected");
  }
  const expansion = expansionOf(element);
  if (expansion) states.push(expansion === "true" ? "expanded" : "collapsed");
  if (disabled) states.push("disabled");
  return states;
}
