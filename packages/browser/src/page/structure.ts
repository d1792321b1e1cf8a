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

/** Without a class, ids tell sections (`header`, `main`) from items (`row1`, `row2`). */
function kindOf(element: Element): string {
  const name = element.classList[0] ?? element.getAttribute("id")?.replace(/\d+/g, "") ?? "";
  return `${element.localName} ${name}`;
}

/** Whether the element is one of several of its kind: a list item, a table row, a card. */
export function hasLikeSibling(element: Element): boolean {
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
