import { isText } from "./dom.ts";

const undrawnTags = new Set(["head", "script", "style", "noscript", "template", "defs"]);
const formattingTags = new Set(
  "b br code em font i mark s small strong sub sup tspan u".split(" "),
);
/** How far to look, each way, for a like sibling. */
const NEAR_SIBLINGS = 4;

export function isUndrawn(element: Element): boolean {
  return undrawnTags.has(element.localName);
}

/** Part of the sentence around it: emphasis, a bare span, or a span within a word. */
export function isFormatting(element: Element): boolean {
  if (formattingTags.has(element.localName)) return true;
  if (element.localName !== "span") return false;
  const { previousSibling: before, nextSibling: after } = element;
  return (
    !element.hasAttributes() ||
    (before !== null && isText(before) && /\p{L}$/u.test(before.data)) ||
    (after !== null && isText(after) && /^\p{L}/u.test(after.data))
  );
}

/** Whether a checkbox can be pressed itself, rather than only through its label. */
export function showsToggle(toggle: Element): boolean {
  const { width, right } = toggle.getBoundingClientRect();
  return width > 1 && right > 0 && toggle.checkVisibility({ visibilityProperty: true });
}

/** Whether something out of sight is put there until it has the focus, as a skip link is. */
export function isParked(element: Element, { position }: CSSStyleDeclaration): boolean {
  const isLifted = position === "absolute" || position === "fixed";
  return isLifted && element.matches(":is(a[href], button):not([tabindex='-1'], [aria-hidden])");
}

/** Without a class, ids tell sections (`header`, `main`) from items (`row1`, `row2`). */
function kindOf(element: Element): string {
  const name = element.classList[0] ?? element.getAttribute("id")?.replace(/\d+/g, "") ?? "";
  return `${element.localName} ${name}`;
}

export function isTableRow(element: Element): boolean {
  return element.localName === "tr" || element.role === "row";
}

/** Whether the element is a table's row, or one of several of its kind: a list item, a card. */
export function isItem(element: Element): boolean {
  if (isTableRow(element)) return true;
  const kind = kindOf(element);
  for (const way of ["nextElementSibling", "previousElementSibling"] as const) {
    let sibling = element[way];
    for (let count = 0; sibling && count < NEAR_SIBLINGS; count++) {
      if (kindOf(sibling) === kind) return true;
      sibling = sibling[way];
    }
  }
  return false;
}
