import { is, isElement } from "./dom.ts";
import { operateLists, toggleList } from "./native-list.ts";
import { isListBox } from "./roles.ts";

const pickerTypes = new Set(["color", "date", "datetime-local", "month", "time", "week"]);

export function addStyle(css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets.push(sheet);
}

export function targetOf(event: Event): Element | undefined {
  const [target] = event.composedPath();
  return target instanceof Node && isElement(target) ? target : undefined;
}

/** Keeps the browser's own menus and pickers shut: no screenshot shows them, and they take keys. */
export function keepCalm(): void {
  addStyle("* { caret-color: transparent !important; scroll-behavior: auto !important }");
  window.print = () => undefined;
  addEventListener("contextmenu", (event) => event.preventDefault());
  operateLists();
  const onMouseDown = (pressed: MouseEvent): void => {
    const target = targetOf(pressed);
    if (!target || !is(target, "select") || isListBox(target)) return;
    // Last of the target's own listeners, where no handler round it can keep the event from us.
    const openList = (event: Event): void => {
      if (event !== pressed) return;
      const isWanted = !event.defaultPrevented && pressed.button === 0;
      event.preventDefault();
      target.focus();
      if (isWanted) toggleList(target);
    };
    target.addEventListener("mousedown", openList, { once: true });
  };
  addEventListener("mousedown", onMouseDown, true);
  const keepPickerShut = (event: Event): void => {
    const target = targetOf(event);
    if (!target) return;
    const isPicker = is(target, "input") && pickerTypes.has(target.type);
    if (isPicker || (event.type === "keypress" && is(target, "select"))) event.preventDefault();
  };
  addEventListener("click", keepPickerShut);
  addEventListener("keypress", (event) => {
    if (event.key === " " || event.key === "Enter") keepPickerShut(event);
  });
}
