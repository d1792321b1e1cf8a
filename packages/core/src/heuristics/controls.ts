import { type Element, hasState } from "../gui/index.ts";

const fieldRoles = /^(textbox|searchbox|spinbutton|input|textarea)$/;
const controlRoles = /^(button|link|checkbox|radio|switch|combobox|listbox|option|tab|menuitem)$/;

export const isField = (element: Element): boolean => hasState(element, "editable");

export function isControl(element: Element): boolean {
  const isToggle = /^(checkbox|radio|switch|option)$/.test(element.role ?? "");
  return (
    hasState(element, "clickable") || isField(element) || isToggle || element.options !== undefined
  );
}

/** A client's element may lack the states that the browser would have given it. */
export function withStates(element: Element): Element {
  const { role = "", states = [] } = element;
  if (states.includes("clickable") || states.includes("editable")) return element;
  if (fieldRoles.test(role)) return { ...element, states: ["clickable", "editable", ...states] };
  return controlRoles.test(role) ? { ...element, states: ["clickable", ...states] } : element;
}
