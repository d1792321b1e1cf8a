import { hasPhrase } from "@tandem/core/environments";
import { captionOf } from "./describe.ts";
import { closest, drawnChildren, drawnParent, is, isElement, isText, scopeOf } from "./dom.ts";
import { accessibleName, descriptionsOf } from "./names.ts";
import { controlRole, isField, isToggle } from "./roles.ts";
import { isUndrawn } from "./structure.ts";

/** A box with more text than this is a part of the page, and not one control. */
const LONGEST_CAPTION = 200;
const pressEvents = ["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"];
/** A handler above these serves each of them in another way. */
const ITEMS = "li, tr, td, th, dd";

/** Judges what a press on an element would work. A script can make a control of anything. */
export class ForbiddenControls {
  private readonly listening = new WeakSet<EventTarget>();

  constructor(private readonly phrases: readonly string[]) {
    const { listening } = this;
    const { addEventListener } = EventTarget.prototype;
    EventTarget.prototype.addEventListener = function (...given) {
      // A bare call has no `this`.
      if (this && pressEvents.includes(given[0])) listening.add(this);
      addEventListener.apply(this, given);
    };
  }

  has(target: Element): boolean {
    if (is(target, "option"))
      return this.matches([target.label, target.closest("optgroup")?.label]);
    const control = closest(target, isControl);
    if (control && isField(control) && !isToggle(control) && captionOf(control) === undefined)
      return this.matches([accessibleName(control), ...descriptionsOf(control)]);
    if (control && isNamed(wordsIn(control, isControl)))
      return this.matches(namesOf(control)) || this.submitsChoice(control);
    return this.isBesidePhrase(control ?? target) || (!control && this.isUnderHandler(target));
  }

  /** Enter and the space bar also work the item that a list points to without focusing it. */
  takesKey(focused: Element, key: string): boolean {
    const id = focused.getAttribute("aria-activedescendant");
    const item = id ? scopeOf(focused).getElementById(id) : null;
    if (item && (key === "Enter" || (key === " " && !isField(focused))) && this.has(item))
      return true;
    return isControl(focused) || (!item && /^(Enter| )$/.test(key)) ? this.has(focused) : false;
  }

  /** Whether a form has a forbidden option or radio button chosen, as it may from the start. */
  isChosenIn(form: Element): boolean {
    const chosen = form.querySelectorAll("option:checked, input[type=radio]:checked");
    return [...chosen].some((each) => this.has(each));
  }

  private submitsChoice(control: Element): boolean {
    const isButton = is(control, "button") || is(control, "input");
    return isButton && control.type === "submit" && !!control.form && this.isChosenIn(control.form);
  }

  /** What has no words of its own, such as an icon or a margin, goes by the nearest ones. */
  private isBesidePhrase(target: Element): boolean {
    const named = closest(target, (each) => isNamed(wordsIn(each, () => false)));
    if (!named || isPage(named)) return false;
    const box = closest(named, (each) => this.handles(each) || !isInSentence(each)) ?? named;
    const own = wordsIn(box, isControl);
    // A box that holds nothing but controls is judged by them, unless it is pressed through another.
    if (!isNamed(own))
      return !isControl(target) && controlsIn(box).every((each) => this.matches(namesOf(each)));
    const isOwnText = box === target && drawnChildren(box).some(isWords);
    return (isOwnText || own.length <= LONGEST_CAPTION) && this.matches(namesOf(box));
  }

  /** A handler makes one control of all the text below it. */
  private isUnderHandler(target: Element): boolean {
    const owner = closest(target, (each) => this.handles(each) || each.matches(ITEMS));
    if (!owner || isPage(owner) || !this.handles(owner)) return false;
    const words = wordsIn(owner, (each) => isControl(each) || this.handles(each));
    return words.length <= LONGEST_CAPTION && this.matches([words]);
  }

  private handles(element: Element): boolean {
    if (this.listening.has(element)) return true;
    if (pressEvents.some((name) => Reflect.get(element, `on${name}`))) return true;
    const parent = drawnParent(element);
    return hasPointer(element) && !(parent && hasPointer(parent));
  }

  private matches(names: (string | undefined)[]): boolean {
    return names.some((name) => name !== undefined && hasPhrase(name, this.phrases));
  }
}

function isControl(element: Element): boolean {
  return controlRole(element) !== undefined;
}

function controlsIn(box: Element): Element[] {
  return drawnChildren(box)
    .filter(isElement)
    .flatMap((child) => (isControl(child) ? [child] : controlsIn(child)));
}

function isPage({ localName }: Element): boolean {
  return localName === "body" || localName === "html";
}

function isNamed(words: string): boolean {
  return /[\p{L}\p{N}]/u.test(words);
}

function isWords(node: Node): boolean {
  return isText(node) && isNamed(node.data);
}

function hasPointer(element: Element): boolean {
  return getComputedStyle(element).cursor === "pointer";
}

function isInSentence(element: Element): boolean {
  const parent = drawnParent(element);
  const isInline = getComputedStyle(element).display === "inline";
  return isInline && parent !== null && !isPage(parent) && drawnChildren(parent).some(isWords);
}

/** With and without its icons' labels, which could come between the words of a phrase. */
function namesOf(element: Element): string[] {
  return [wordsIn(element, isControl), wordsIn(element, isControl, false)];
}

/** What names an element from outside. A name that comes from its contents would count them twice. */
function declaredLabel(element: Element): string {
  const isNamedOutside =
    isField(element) || element.matches("[aria-label], [aria-labelledby], [alt]");
  const name = isNamedOutside ? accessibleName(element) : "";
  return [...new Set([name, ...descriptionsOf(element)])].join(" ").trim();
}

/** An element's text and labels, without the parts that are hidden or `isApart`. */
function wordsIn(element: Element, isApart: (part: Element) => boolean, labelled = true): string {
  const parts = isField(element) ? [] : drawnChildren(element);
  const words = parts.map((part) => {
    if (isText(part)) return part.data;
    if (!isElement(part) || isUndrawn(part) || isApart(part)) return "";
    const { display, visibility, opacity } = getComputedStyle(part);
    if (display === "none" || visibility !== "visible" || opacity === "0") return "";
    const inner = wordsIn(part, isApart, labelled);
    return display === "inline" && !is(part, "br") ? inner : ` ${inner} `;
  });
  const label = labelled ? declaredLabel(element) : "";
  return `${label && ` ${label} `}${captionOf(element) ?? words.join("")}`.replace(/\s+/g, " ");
}
