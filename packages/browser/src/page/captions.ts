import { closest, drawnParent, is, isText, scopeOf, tidy } from "./dom.ts";
import { isToggle } from "./roles.ts";
import { isTableRow } from "./structure.ts";
import type { Found } from "./walk.ts";

/** A longer text is prose. */
const LONGEST_CAPTION = 80;
/** So is one with a full stop, unless that may end an abbreviation, as in "Invoice no." */
const SENTENCE = /\s\S{5,}\.$/;
/** In pixels: how far a caption may lie above its field, and before it. */
const FARTHEST = { above: 24, before: 240 };
/** Letters this much larger than those around a field are a title's. */
const TITLE_SCALE = 1.25;
const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]";
const NO_CAPTIONS = `${HEADINGS}, a, label`;
const FIELDS = "input, select, textarea, [contenteditable]";

/**
 * For a field without a name, in a widget that is drawn right after the native field it stands in
 * for, as rich-text editors, tag pickers and date pickers are: the label of that hidden field.
 */
export function labelOfReplaced({ node }: Found): string {
  const widget = closest(node, (each) => each.previousElementSibling?.matches(FIELDS) === true);
  const replaced = widget?.previousElementSibling;
  if (!replaced?.id || replaced.checkVisibility()) return "";
  const fields = [...(widget?.querySelectorAll(FIELDS) ?? [])];
  if (fields.some((each) => each !== node && each.checkVisibility())) return "";
  // An input of the type `hidden` has no `labels`.
  return tidy(
    scopeOf(replaced).querySelector(`label[for="${CSS.escape(replaced.id)}"]`)?.textContent,
  );
}

/**
 * For a field without a name: the text that a person would take for its label. That is plain text
 * which comes right before it, both in the document and on the screen, and labels nothing else.
 */
export function captionBeside(field: Found, before?: Found, after?: Found): string {
  const { node } = field;
  const following = isToggle(node) ? textAfter(field, after) : "";
  const caption = following || textBefore(field, before);
  // A search box needs no caption, so it stands beside whatever else its bar holds.
  const isStray = field.role === "searchbox" && !caption.endsWith(":");
  const isProse = caption.length > LONGEST_CAPTION || (!following && SENTENCE.test(caption));
  return isStray || isProse ? "" : caption;
}

/** What the browser writes on a file input's button. */
export function chooserCaption({ node }: Found): string {
  if (!is(node, "input") || node.type !== "file") return "";
  return node.multiple ? "Choose Files" : "Choose File";
}

/** A checkbox's caption usually follows it. */
function textAfter({ node }: Found, after?: Found): string {
  const next = node.nextSibling;
  if (next && isText(next) && /\S/.test(next.data)) return tidy(next.data);
  return after?.node === node.nextElementSibling && isPlainText(after) ? tidy(after.text) : "";
}

/** One text may run through several fields, as in "From [ ] to [ ]". */
function textBefore(field: Found, before?: Found): string {
  const { previousSibling: last } = field.node;
  const own = last && isText(last) && !field.node.closest(NO_CAPTIONS) ? tidy(last.data) : "";
  return own || (before && isCaption(before, field) ? tidy(before.text) : "");
}

/** In a row of data, the cell before a field is another column's. */
function isOtherColumn(text: Found, field: Found): boolean {
  const row = field.items.find(({ node }) => isTableRow(node));
  if (!row || row.end - row.start === 2 || /:\s*$/.test(text.text)) return false;
  const cellOf = ({ node }: Found): Element | null => node.closest("td, [role$=cell]");
  return cellOf(text) !== null && cellOf(text) !== cellOf(field);
}

function isPlainText({ node, role }: Found): boolean {
  const label = closest(node, (each) => is(each, "label"));
  const isTaken = label && is(label, "label") && label.control;
  return (role === "text" || role === "cell") && !isTaken && !node.closest(HEADINGS);
}

function isCaption(text: Found, field: Found): boolean {
  if (!isPlainText(text) || isOtherColumn(text, field)) return false;
  const [x1, y1, x2, y2] = text.box;
  const [left, top, right, bottom] = field.box;
  const around = getComputedStyle(drawnParent(field.node) ?? field.node);
  const scale = Number.parseFloat(text.style.fontSize) / Number.parseFloat(around.fontSize);
  if (scale >= TITLE_SCALE) return false;
  if (y1 < bottom && top < y2) return Math.max(x1 - right, left - x2) <= FARTHEST.before;
  return y1 < top && top - y2 <= FARTHEST.above && x1 < right && left < x2;
}
