import { is, isHtml } from "./dom.ts";

const ariaControls = new Set([
  "button",
  "checkbox",
  "combobox",
  "link",
  "menuitem",
  "menuitemcheckbox",
  "menuitemradio",
  "option",
  "radio",
  "searchbox",
  "slider",
  "spinbutton",
  "switch",
  "tab",
  "textbox",
  "treeitem",
]);

const inputRoles = new Map([
  ["button", "button"],
  ["submit", "button"],
  ["reset", "button"],
  ["image", "button"],
  ["file", "button"],
  ["checkbox", "checkbox"],
  ["radio", "radio"],
  ["range", "slider"],
  ["number", "spinbutton"],
  ["search", "searchbox"],
]);

const shapes = new Set(["circle", "ellipse", "line", "path", "polygon", "polyline", "rect", "use"]);
const pictures = new Set(["img", "image", "video", "object", "embed"]);

/** An input, a text area, a drop-down list or the root of a rich-text editor. */
export function isField(element: Element): boolean {
  if (is(element, "input") || is(element, "textarea") || is(element, "select")) return true;
  // A document in design mode is an editor as a whole.
  const isRoot = element.hasAttribute("contenteditable") || element.localName === "body";
  return isRoot && isHtml(element) && element.isContentEditable;
}

export function isToggle(element: Element): boolean {
  return is(element, "input") && (element.type === "checkbox" || element.type === "radio");
}

/** A `select` that shows its options in place, rather than in a pop-up. */
export function isListBox(element: Element): boolean {
  return is(element, "select") && (element.multiple || element.size > 1);
}

export function takesText(element: Element): boolean {
  if (is(element, "textarea")) return !element.readOnly;
  if (!is(element, "input")) return isHtml(element) && element.isContentEditable;
  const role = inputRoles.get(element.type);
  return !element.readOnly && role !== "button" && !isToggle(element);
}

/** The role of a native or ARIA control. Nothing for other elements. */
export function controlRole(element: Element): string | undefined {
  // The roles after the first are for browsers that do not know it.
  const declared = element.getAttribute("role")?.trim().split(" ", 1)[0];
  if (declared && ariaControls.has(declared)) return declared;
  if (is(element, "input")) return inputRoles.get(element.type) ?? "textbox";
  if (is(element, "select")) return isListBox(element) ? "listbox" : "combobox";
  if (isField(element)) return "textbox";
  const tag = element.localName;
  if (tag === "button" || tag === "summary") return "button";
  if (tag === "option") return "option";
  return tag === "a" && element.hasAttribute("href") ? "link" : undefined;
}

export function textRole({ localName }: Element): string {
  if (/^h[1-6]$/.test(localName)) return "heading";
  return localName === "td" || localName === "th" ? "cell" : "text";
}

/** The role of an element without text that draws something. Nothing if it is blank. */
export function paintedRole(element: Element, style: CSSStyleDeclaration): string | undefined {
  const tag = element.localName;
  if (pictures.has(tag)) return "image";
  if (tag === "canvas") return tag;
  if (!isHtml(element)) {
    return shapes.has(tag) && (style.fill !== "none" || style.stroke !== "none") ? tag : undefined;
  }
  if (style.backgroundImage !== "none" || style.maskImage !== "none") return "image";
  if (style.content.startsWith("url(")) return "image";
  if (hasContent(element, "::before") || hasContent(element, "::after")) return "image";
  const filled = style.backgroundColor !== "rgba(0, 0, 0, 0)";
  const framed = style.borderTopWidth !== "0px" && style.borderLeftWidth !== "0px";
  return tag !== "hr" && (filled || framed) ? "box" : undefined;
}

function hasContent(element: Element, pseudo: string): boolean {
  return !/^(none|normal|" ?")$/.test(getComputedStyle(element, pseudo).content);
}
