import { at } from "@tandem/core/common";
import type { Element as ScreenElement } from "@tandem/core/gui";
import { isSliver } from "./boxes.ts";
import { captionBeside, chooserCaption, labelOfReplaced } from "./captions.ts";
import { captionOf, contentsOf, hintsOf, optionText, statesOf } from "./describe.ts";
import { focusedElement, is, tidy } from "./dom.ts";
import { colourOf, isHighlighted, scrolledShare } from "./looks.ts";
import { accessibleName, descriptionsOf, readAlike } from "./names.ts";
import { controlRole, isField } from "./roles.ts";
import { rowsOf } from "./rows.ts";
import { spotOn } from "./spots.ts";
import { type Found, Walk } from "./walk.ts";

const LONGEST_TEXT = 2_000;
const TOGGLES = "[type=checkbox], [type=radio]";

/** Numbers nodes in the order in which they are first reported, so that a replay agrees. */
class Numbering {
  private readonly numbers = new WeakMap<Element, string>();
  private count = 0;
  private newest: Element[] = [];

  of(node: Element): string {
    const known = this.numbers.get(node);
    if (known) return known;
    const number = String(++this.count);
    this.numbers.set(node, number);
    this.newest.push(node);
    return number;
  }

  /** Begins a reading. If it replaces the last one, that one's new numbers are given out again. */
  begin(replaces: boolean): void {
    if (replaces) {
      for (const node of this.newest) this.numbers.delete(node);
      this.count -= this.newest.length;
    }
    this.newest = [];
  }
}

/** Reads the screens of one episode, and remembers which node each id of the last one names. */
export class Reader {
  private readonly ids = new Numbering();
  private readonly groups = new Numbering();
  private latest: Found[] = [];

  /** `ignored` is a selector for parts of the page that are not to be reported. */
  constructor(private readonly ignored?: string) {}

  /** `replaces` says that the last reading was made too early, and was thrown away. */
  read(replaces: boolean): ScreenElement[] {
    this.ids.begin(replaces);
    this.groups.begin(replaces);
    const focused = focusedElement();
    this.latest = this.walk();
    return this.withRows(this.latest.map((found, index) => this.describe(found, index, focused)));
  }

  nodeOf(id: string): Element | undefined {
    const node = this.latest.find((found) => this.ids.of(found.node) === id)?.node;
    return node?.isConnected ? node : undefined;
  }

  idOf(node: Element): string | undefined {
    return this.latest.some((found) => found.node === node) ? this.ids.of(node) : undefined;
  }

  /** The scrolling regions of the last screen that are in view, the largest first. */
  regions(): Element[] {
    const area = ({ shown: [x1, y1, x2, y2] }: Found): number => (x2 - x1) * (y2 - y1);
    const regions = this.latest.filter(({ role, shown }) => role === "region" && !isSliver(shown));
    return regions.sort((a, b) => area(b) - area(a)).map(({ node }) => node);
  }

  private walk(): Found[] {
    const walk = new Walk(new Set(this.ignored ? document.querySelectorAll(this.ignored) : []));
    walk.visitDocument(document, [0, 0]);
    return walk.found;
  }

  private describe(found: Found, index: number, focused: Element | null): ScreenElement {
    const { node, icon, box } = found;
    const text = tidy(captionOf(node) ?? found.text).slice(0, LONGEST_TEXT);
    let label = nameOf(found, text).slice(0, LONGEST_TEXT);
    if (!label && !text && isField(node))
      label =
        labelOfReplaced(found) ||
        captionBeside(found, this.latest[index - 1], this.latest[index + 1]) ||
        chooserCaption(found);
    const description = [node, icon ?? []]
      .flat()
      .flatMap(descriptionsOf)
      .find((each) => each !== label && each !== text);

    const states = statesOf(node);
    if (found.clickable) states.unshift("clickable");
    if (found.concealed) states.push("concealed");
    if (found.scrollable) states.push("scrollable");
    if (text && !states.includes("selected") && isHighlighted(node)) states.push("selected");
    if (node === focused) states.push("focused");
    if (isSliver(found.shown)) states.push("offscreen");
    else if (!spotOn(node, found.shown)) states.push("covered");

    return {
      id: this.ids.of(node),
      role: found.role,
      text: text || undefined,
      label: label && !readAlike(label, text) ? label : undefined,
      description: description?.slice(0, LONGEST_TEXT),
      value: contentsOf(node),
      options: is(node, "select") ? [...node.options].map(optionText) : undefined,
      states,
      hints: hintsOf(node, icon ?? null),
      box: [Math.round(box[0]), Math.round(box[1]), Math.round(box[2]), Math.round(box[3])],
      colour: colourOf(node, found.style),
      scrolled: found.scrollable ? scrolledShare(node) : undefined,
    };
  }

  private withRows(elements: ScreenElement[]): ScreenElement[] {
    const rows = rowsOf(
      elements.map(({ role = "", text, label, value }, index) => {
        const { node, box, items, clickable } = at(this.latest, index);
        const picture = role === "image" && !clickable ? label : undefined;
        const [name, words] = [label ?? text ?? "", text ?? value ?? picture ?? ""];
        return { items, isControl: clickable, node, box, role, name, words };
      }),
    );
    return elements.map((element, index) => {
      const { group, name } = at(rows, index);
      return Object.assign(element, { group: group && `g${this.groups.of(group)}`, row: name });
    });
  }
}

function nameOf({ node, wrapper, icon }: Found, text: string): string {
  // A label stands in for a checkbox that the page has hidden in order to draw its own.
  const named =
    wrapper ?? ((is(node, "label") && node.control?.matches(TOGGLES) && node.control) || node);
  // Plain text is its own name. That of a cell or a heading would repeat the controls inside it.
  if (text && !controlRole(named) && !named.matches("[aria-label], [aria-labelledby]")) return "";
  return accessibleName(named) || (icon && !text ? accessibleName(icon) : "");
}
