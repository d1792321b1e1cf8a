import { optionText } from "./describe.ts";
import { closest } from "./dom.ts";
import { pickOption } from "./fields.ts";

// The browser draws the options of a `select` outside the page, where no screenshot or press reaches.

const TAG = "tandem-list";
const ROW_PIXELS = 22;
const presses = "pointerdown pointerup mousedown mouseup click dblclick".split(" ");

let open: { list: HTMLElement; select: HTMLSelectElement; changes: MutationObserver } | undefined;
const optionsByRow = new WeakMap<EventTarget, HTMLOptionElement>();

/** The press under way was aimed by an id, and its agent can `select` instead. */
let staysShut = false;

export function keepListsShut(isShut: boolean): void {
  staysShut = isShut;
}

/** An open list is in the way of any target but its own options. */
export function closeListFor(target: Element): void {
  if (!closest(target, ({ localName }) => localName === TAG))
    target.ownerDocument.querySelector(TAG)?.remove();
}

export function openList(): Element | undefined {
  return open?.list.isConnected ? open.list : undefined;
}

export function toggleList(select: HTMLSelectElement): void {
  const wasOpen = open?.select === select && open.list.isConnected;
  close();
  if (!wasOpen && !staysShut) draw(select);
}

/** Must be called before the page adds listeners, to which the list is no part of the page. */
export function operateLists(): void {
  globalThis.__tandemLoan?.onEnd(close);
  for (const name of presses) addEventListener(name, onPress, true);
  addEventListener("focusout", close, true);
  addEventListener("keydown", onKey, true);
  // The arrow keys and letters move the choice.
  addEventListener("keyup", redraw, true);
  addEventListener("scroll", ({ target }) => target !== open?.list && follow(), true);
}

function redraw(): void {
  if (open?.list.isConnected) draw(open.select);
}

function close(): void {
  open?.changes.disconnect();
  const list = open?.list;
  open = undefined;
  list?.remove();
}

function onPress(event: Event): void {
  if (!open) return;
  const { list, select } = open;
  const path = event.composedPath();
  if (!path.includes(list)) {
    if (event.type === "pointerdown" && !path.includes(select)) close();
    return;
  }
  event.stopPropagation();
  if (event.type === "mousedown") event.preventDefault();
  const option = path[0] && optionsByRow.get(path[0]);
  if (event.type !== "click" || !option || option.matches(":disabled")) return;
  close();
  if (!option.selected) pickOption(select, option);
}

function onKey(event: KeyboardEvent): void {
  if (!open?.list.isConnected || !/^(Escape|Enter)$/.test(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  close();
}

function draw(select: HTMLSelectElement): void {
  close();
  const list = document.createElement(TAG);
  const rows = [...select.querySelectorAll<HTMLOptionElement>("optgroup, option")]
    .filter((each) => getComputedStyle(each).display !== "none")
    .map(rowFor);
  list.attachShadow({ mode: "open" }).append(...rows);
  list.role = "listbox";
  list.popover = "manual";
  list.style.cssText = `all: initial; display: block; position: fixed; box-sizing: border-box;
    overflow: hidden auto; overscroll-behavior: contain; border: 1px solid #767676; color: black;
    background: white; font: 13px/${ROW_PIXELS}px sans-serif; white-space: nowrap; max-width: 100%`;
  // All that is outside a modal dialog is inert.
  const layer = closest(select, (each) => each.matches(":modal, :popover-open"));
  (layer ?? document.documentElement).append(list);
  list.showPopover();
  // Its place is given in the window's pixels, whatever the page's zoom.
  list.style.zoom = `${1 / list.currentCSSZoom}`;
  // A page may fill a list only once it is pressed.
  const changes = new MutationObserver(redraw);
  changes.observe(select, { childList: true, subtree: true });
  open = { list, select, changes };
  follow();
  const chosen = rows.findIndex((row) => row.ariaSelected === "true");
  list.scrollTop = (chosen + 1) * ROW_PIXELS - list.clientHeight;
}

function rowFor(item: HTMLOptionElement): HTMLElement {
  const row = document.createElement("div");
  row.textContent = optionText(item);
  row.style.cssText = `height: ${ROW_PIXELS}px; padding: 0 8px`;
  if (item.localName === "optgroup") {
    row.style.fontWeight = "bold";
    return row;
  }
  optionsByRow.set(row, item);
  row.role = "option";
  row.ariaSelected = String(item.selected);
  if (item.selected) row.style.background = "#cfe0fc";
  if (item.matches(":disabled")) {
    row.ariaDisabled = "true";
    row.style.color = "#767676";
  }
  return row;
}

/** Puts the list under its `select`, or above it if it needs the room there. */
function follow(): void {
  if (!open) return;
  const { list, select } = open;
  const { left, top, bottom, width } = select.getBoundingClientRect();
  const below = innerHeight - bottom;
  const isAbove = list.scrollHeight > below && top > below;
  list.style.minWidth = `${width}px`;
  list.style.maxHeight = `${Math.max(isAbove ? top : below, ROW_PIXELS)}px`;
  list.style.top = `${isAbove ? top - list.offsetHeight : bottom}px`;
  list.style.left = `${Math.max(0, Math.min(left, innerWidth - list.offsetWidth))}px`;
}
