import { is, isElement } from "./dom.ts";
import { isListBox } from "./roles.ts";

const pickerTypes = new Set(["color", "date", "datetime-local", "file", "month", "time", "week"]);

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
  addEventListener("mousedown", (event) => {
    const target = targetOf(event);
    if (!target || !is(target, "select") || isListBox(target)) return;
    event.preventDefault();
    target.focus();
  });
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
