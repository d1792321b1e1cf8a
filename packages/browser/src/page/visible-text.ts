import type { Box, Point } from "@tandem/core/gui";
import { boxOf, clipInside, frameCorner, intersection, textRects } from "./boxes.ts";
import { captionOf, optionText } from "./describe.ts";
import { drawnChildren, drawnParent, is, isElement, isFrame, isHtml, isText } from "./dom.ts";
import { FAINTEST, hasInk, isFlipped, maskOf, opacityOf } from "./ink.ts";
import { isListBox } from "./roles.ts";
import { isFormatting, isUndrawn } from "./structure.ts";

const LONGEST_TEXT = 200_000;
/** No letter can be read in fewer pixels. */
const SMALLEST: Point = [1.5, 3];
const EVERYWHERE: Box = [-Infinity, -Infinity, Infinity, Infinity];

export interface VisibleText {
  text: string;
  /** The visible frames of other origins, whose text is not included. */
  frames: Element[];
}

interface Place {
  origin: Point;
  /** Where scrolling could bring something into view: in the flow, or positioned. */
  reach: Box;
  absoluteReach: Box;
  fixedReach: Box;
  /** What `clip` and `clip-path` leave. No descendant escapes it. */
  mask: Box;
  opacity: number;
  flipped: boolean;
}

/** The text that a person could see or scroll to. Where CSS changes its case or spacing, it has both spellings. */
export function visibleText(): VisibleText {
  const walk = new TextWalk();
  walk.visitDocument(document, [0, 0], 1);
  const spellings = new Set([walk.drawn, walk.written].map((text) => text.slice(0, LONGEST_TEXT)));
  return { text: [...spellings].join("\n"), frames: walk.frames };
}

class TextWalk {
  written = "";
  drawn = "";
  readonly frames: Element[] = [];

  visitDocument(owner: Document, [x, y]: Point, opacity: number): void {
    const root = owner.scrollingElement ?? owner.documentElement;
    const view = owner.defaultView;
    if (!root || !view) return;
    const viewport: Box = [x, y, x + view.innerWidth, y + view.innerHeight];
    const reach = reachInside(viewport, root, viewport, { overflowX: "auto", overflowY: "auto" });
    this.visit(owner.documentElement, {
      origin: [x, y],
      reach,
      absoluteReach: reach,
      fixedReach: viewport,
      mask: EVERYWHERE,
      opacity,
      flipped: false,
    });
  }

  private visit(node: Element, outer: Place): void {
    // What Tandem itself draws, such as an open list, is no text of the page's.
    if (isUndrawn(node) || node.localName.startsWith("tandem-")) return;
    const style = getComputedStyle(node);
    const { display } = style;
    if (display === "none") return;
    const box = boxOf(node.getBoundingClientRect(), outer.origin);
    const place = display === "contents" ? outer : placeOf(node, style, box, outer);
    const isBlock = !/^(inline|contents|ruby)/.test(display);
    const breaks = is(node, "br") || (isBlock && !isWordInRow(node));
    const edge = (side: "Left" | "Right"): void => {
      const gap = (rule: "margin" | "padding"): number =>
        Number.parseFloat(style[`${rule}${side}`]);
      if (breaks) this.add(" ");
      else if (isBlock || gap("margin") > 0 || gap("padding") > 0) this.drawn += " ";
    };
    edge("Left");
    const isTurnedAway = place.flipped && style.backfaceVisibility === "hidden";
    if (place.opacity >= FAINTEST && !isTurnedAway && style.contentVisibility !== "hidden")
      this.visitContents(node, style, box, place);
    edge("Right");
  }

  private visitContents(node: Element, style: CSSStyleDeclaration, box: Box, place: Place): void {
    const isShown = style.visibility === "visible";
    const caption = captionIn(node);
    if (isFrame(node)) {
      if (isShown && isReadable(box, place)) this.visitFrame(node, place);
    } else if (caption !== undefined) {
      if (isShown && isReadable(box, place)) this.add(` ${caption} `, style);
    } else {
      const inner = placeInside(node, style, box, place);
      for (const child of drawnChildren(node)) {
        if (isElement(child)) this.visit(child, inner);
        if (!isText(child)) continue;
        const rect =
          isShown && /\S/.test(child.data)
            ? textRects(child).find((each) => isReadable(boxOf(each, inner.origin), inner))
            : undefined;
        if (rect && hasInk(node, style, rect)) this.add(child.data, style);
        else this.add(" ");
      }
    }
  }

  private visitFrame(frame: HTMLIFrameElement, { origin: [x, y], opacity }: Place): void {
    const [left, top] = frameCorner(frame);
    const owner = frame.contentDocument;
    if (owner) this.visitDocument(owner, [x + left, y + top], opacity);
    else this.frames.push(frame);
  }

  private add(text: string, style?: CSSStyleDeclaration): void {
    if (text === " " && this.written.endsWith(" ")) return;
    const spaced = text.replace(/\s+/g, " ");
    this.written += spaced;
    this.drawn += transformed(spaced, style?.textTransform);
  }
}

/** A flex box makes a block of each part of its sentence, such as a word in bold. */
function isWordInRow(node: Element): boolean {
  const parent = (isFormatting(node) || is(node, "span")) && drawnParent(node);
  if (!parent) return false;
  const { display, flexDirection } = getComputedStyle(parent);
  return display.endsWith("flex") && flexDirection === "row";
}

/** The text of a control that the browser draws itself. What was typed into a field is not text. */
function captionIn(node: Element): string | undefined {
  if (is(node, "textarea")) return "";
  if (!is(node, "select")) return captionOf(node);
  return [...(isListBox(node) ? node.options : node.selectedOptions)].map(optionText).join(" ");
}

function placeOf(node: Element, style: CSSStyleDeclaration, box: Box, outer: Place): Place {
  const { position } = style;
  let { reach, mask } = outer;
  if (position === "absolute") reach = outer.absoluteReach;
  if (position === "fixed") reach = outer.fixedReach;
  // The top layer escapes its ancestors.
  if (position !== "static" && node.matches(":modal, :popover-open")) [reach, mask] = [box, box];
  return {
    ...outer,
    reach,
    mask: intersection(mask, maskOf(style, box) ?? EVERYWHERE),
    opacity: outer.opacity * opacityOf(style),
    flipped: outer.flipped !== isFlipped(style),
  };
}

function placeInside(node: Element, style: CSSStyleDeclaration, box: Box, place: Place): Place {
  const { display } = style;
  if (display === "contents") return place;
  const inner = { ...place };
  const isRoot = node.localName === "html" || node.localName === "body";
  const canClip = isHtml(node) ? display !== "inline" : node.localName === "svg";
  if (canClip && style.overflow !== "visible" && (!isRoot || scrollsItself(node))) {
    const isInSight = isReadable(box, place);
    inner.reach = reachInside(place.reach, node, box, style);
    // Scrolling brings what lies beyond the mask into it.
    if (isInSight) inner.mask = EVERYWHERE;
  }
  const holdsFixed = [style.transform, style.translate, style.filter].some(
    (each) => each !== "none",
  );
  if (holdsFixed) inner.fixedReach = inner.reach;
  if (holdsFixed || style.position !== "static") inner.absoluteReach = inner.reach;
  return inner;
}

/** The body's overflow belongs to the viewport, unless the root has one of its own. */
function scrollsItself(node: Element): boolean {
  const root = node.ownerDocument.documentElement;
  return node !== root && getComputedStyle(root).overflow !== "visible";
}

function reachInside(
  reach: Box,
  node: Element,
  box: Box,
  overflow: Pick<CSSStyleDeclaration, "overflowX" | "overflowY">,
): Box {
  return clipInside({ shown: reach, reachable: reach }, node, box, overflow).reachable;
}

function isReadable(box: Box, { reach, mask }: Place): boolean {
  const [x1, y1, x2, y2] = intersection(intersection(box, reach), mask);
  return x2 - x1 >= SMALLEST[0] && y2 - y1 >= SMALLEST[1];
}

function transformed(text: string, transform = "none"): string {
  if (transform === "uppercase") return text.toUpperCase();
  if (transform === "lowercase") return text.toLowerCase();
  if (transform !== "capitalize") return text;
  return text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (letter) => letter.toUpperCase());
}
