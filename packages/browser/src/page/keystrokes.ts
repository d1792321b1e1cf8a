import { is } from "./dom.ts";
import { holdsValue, isFileInput } from "./entries.ts";
import { controlRole, isToggle } from "./roles.ts";

/** The keys of a field that may mean something to the page besides editing. */
const fieldKeys = new Set(["Enter", "Escape", "ArrowUp", "ArrowDown"]);
const MODIFIERS = /^(Alt|AltGraph|CapsLock|Control|Meta|Shift|Dead|Process|Unidentified)$/;
const SCROLLING = /^(PageUp|PageDown|Home|End|Arrow.+| )$/;
/** With Control or Meta, these select, copy, paste, undo or move within a field. */
const EDITING = /^([acvxyz]|Arrow.+|Home|End|Backspace|Delete)$/i;

/** As the action `key` spells them. */
export function keysOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const held = { Control: ctrlKey, Meta: metaKey, Alt: altKey, Shift: shiftKey && key.length > 1 };
  const modifiers = Object.entries(held).flatMap(([name, isDown]) => (isDown ? name : []));
  return [...modifiers, key === " " ? "Space" : key].join("+");
}

/** What a key does on the focused element. Only `key` is an action by itself. */
export function meaningOf(
  { key, ctrlKey, metaKey, altKey }: KeyboardEvent,
  node: Element,
): "edit" | "press" | "scroll" | "key" | undefined {
  if (MODIFIERS.test(key)) return undefined;
  if (key === "Tab") return "key";
  const isEntry = holdsValue(node) && !isFileInput(node);
  // Control and Alt together are AltGr, which types a character.
  if ((ctrlKey && !altKey) || metaKey) return isEntry && EDITING.test(key) ? "edit" : "key";
  if (isToggle(node)) return key === " " ? "press" : key === "Enter" ? "key" : "edit";
  if (is(node, "select")) return "edit";
  if (isEntry) {
    const isLine = is(node, "input") && !/^(date|time|month|week|number|range)/.test(node.type);
    const submits = key === "Enter" && is(node, "input");
    return submits || (isLine ? fieldKeys.has(key) : key === "Escape") ? "key" : "edit";
  }
  const role = controlRole(node);
  if (role && (key === "Enter" || key === " ")) return "press";
  // A link or a button leaves these keys to the page, where a menu or a slider takes them.
  const leavesKeys = role === undefined || (/^(link|button)$/.test(role) && !fieldKeys.has(key));
  return leavesKeys && SCROLLING.test(key) ? "scroll" : "key";
}
