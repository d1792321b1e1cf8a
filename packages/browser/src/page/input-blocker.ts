import { targetOf } from "./calm.ts";
import { is } from "./dom.ts";
import { ForbiddenControls } from "./forbidden-controls.ts";

const presses = "pointerdown pointerup mousedown mouseup click auxclick dblclick contextmenu drop";
const keys = "keydown keypress keyup";
/** These only move away from a control. */
const leavingKeys = new Set(["Tab", "Shift", "Escape"]);

/**
 * Keeps presses, keys, drops and choices from forbidden controls, by where each event really lands.
 * It must be raised before the page adds listeners.
 */
export function blockInput(phrases: readonly string[], onStopped: () => void): void {
  const forbidden = new ForbiddenControls(phrases);
  const stopIf = (names: string, test: (target: Element, event: Event) => boolean): void => {
    const listener = (event: Event): void => {
      const target = targetOf(event);
      if (!target || !test(target, event)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      // A key may be let go on a control that its press only moved to.
      if (event.type !== "keyup") onStopped();
    };
    for (const name of names.split(" ")) addEventListener(name, listener, true);
  };
  // What a page does by itself, such as a reset that presses its own button, is not the agent's.
  const followsInput = (): boolean => navigator.userActivation.isActive;

  const choices = new WeakMap<Element, HTMLOptionElement[]>();
  const undone = new WeakSet<Element>();
  const remember = (event: Event): void => {
    const list = targetOf(event)?.closest("select");
    if (list) choices.set(list, [...list.selectedOptions]);
  };
  for (const name of ["focusin", "keydown", "pointerdown"]) addEventListener(name, remember, true);
  stopIf("input change", (list, event) => {
    const before = choices.get(list);
    if (!before || !is(list, "select")) return false;
    if (event.type === "change" && undone.delete(list)) return true;
    const chosen = [...list.selectedOptions].filter((option) => !before.includes(option));
    if (!chosen.some((option) => forbidden.has(option))) {
      remember(event);
      return false;
    }
    for (const option of list.options) option.selected = before.includes(option);
    if (event.type === "input") undone.add(list);
    return true;
  });

  stopIf(
    presses,
    (target, { isTrusted }) => (isTrusted || followsInput()) && forbidden.has(target),
  );
  stopIf(
    keys,
    (target, event) =>
      event instanceof KeyboardEvent &&
      !leavingKeys.has(event.key) &&
      forbidden.takesKey(target, event.key),
  );
  stopIf(
    "submit",
    (form, event) =>
      followsInput() &&
      event instanceof SubmitEvent &&
      ((event.submitter !== null && forbidden.has(event.submitter)) || forbidden.isChosenIn(form)),
  );
}
