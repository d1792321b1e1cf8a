import type { Box } from "@tandem/core/gui";
import { closest, isHtml } from "./dom.ts";
import { parseColour } from "./looks.ts";

// What CSS can do to hide text that is laid out.

/** Text that is clearer than this cannot be read. */
export const FAINTEST = 0.05;

export function opacityOf({ opacity, filter }: CSSStyleDeclaration): number {
  return Number(opacity) * Number(/opacity\(([\d.e-]+)\)/.exec(filter)?.[1] ?? 1);
}

/** Whether its transform turns its back to the viewer. */
export function isFlipped({ transform }: CSSStyleDeclaration): boolean {
  return transform.startsWith("matrix3d") && new DOMMatrix(transform).m33 < 0;
}

/** The bounds of what `clip` or `clip-path` leaves of a box. Nothing if it leaves all, or is unknown. */
export function maskOf(
  { clip, clipPath, position }: CSSStyleDeclaration,
  box: Box,
): Box | undefined {
  const [x1, y1, x2, y2] = box;
  const isClipped = clip !== "auto" && (position === "absolute" || position === "fixed");
  const [, shape, given = ""] = /^(\w+)\(([^()]*)\)/.exec(isClipped ? clip : clipPath) ?? [];
  const lengths = given.replace(/ (round|at) .*|^(evenodd|nonzero), /, "").split(/,? /);
  const across = (length = ""): number => pixels(length, x2 - x1);
  const down = (length = ""): number => pixels(length, y2 - y1);
  const [top, right = top, bottom = top, left = right] = lengths;
  let mask: Box | undefined;
  if (shape === "rect") {
    mask = [x1 + across(left), y1 + down(top), x1 + across(right), y1 + down(bottom)];
  } else if (shape === "inset") {
    mask = [x1 + across(left), y1 + down(top), x2 - across(right), y2 - down(bottom)];
  } else if (shape === "polygon") {
    const xs = lengths.filter((_, place) => place % 2 === 0).map((each) => x1 + across(each));
    const ys = lengths.filter((_, place) => place % 2 === 1).map((each) => y1 + down(each));
    mask = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  } else if ((shape === "circle" || shape === "ellipse") && across(top) === 0) {
    mask = [x1, y1, x1, y1];
  }
  return mask?.some(Number.isNaN) ? undefined : mask;
}

function pixels(length: string, whole: number): number {
  return Number.parseFloat(length) * (length.endsWith("%") ? whole / 100 : 1);
}

/** Whether the text of an element, drawn at `rect`, differs from what is behind it. */
export function hasInk(node: Element, style: CSSStyleDeclaration, rect: DOMRect): boolean {
  if (!isHtml(node)) {
    const fill = style.fill === "none" ? 0 : (parseColour(style.fill)?.alpha ?? 1);
    return style.stroke !== "none" || fill * Number(style.fillOpacity) >= FAINTEST;
  }
  if (style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px") return true;
  const colour = parseColour(style.webkitTextFillColor);
  if (!colour) return true;
  if (colour.alpha < FAINTEST)
    return closest(node, (each) => getComputedStyle(each).backgroundClip === "text") !== null;
  return !isOnItsOwnColour(node, colour.hex, rect);
}

function isOnItsOwnColour(node: Element, hex: string, rect: DOMRect): boolean {
  const backdrop = closest(node, (each) => hasBackground(getComputedStyle(each)));
  const root = backdrop ?? node.ownerDocument.documentElement;
  const { backgroundColor, backgroundImage, colorScheme } = getComputedStyle(root);
  // Behind a frame is its page, and a dark scheme has a dark canvas.
  const isWhiteCanvas = node.ownerDocument.defaultView === top && !colorScheme.includes("dark");
  const canvas = isWhiteCanvas ? "rgb(255, 255, 255)" : "";
  const behind = parseColour(backdrop ? backgroundColor : canvas);
  if (behind?.hex !== hex || behind.alpha < 1 || backgroundImage !== "none") return false;
  // Anything else at that place may be a picture behind it.
  const [x, y] = [rect.left + rect.width / 2, rect.top + rect.height / 2];
  return ![root, ...root.querySelectorAll("*")].some((other) => {
    const { left, top, right, bottom } = other.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) return false;
    const draws = (part: string): boolean => getComputedStyle(other, part).content !== "none";
    return !other.contains(node) || draws("::before") || draws("::after");
  });
}

function hasBackground({ backgroundColor, backgroundImage }: CSSStyleDeclaration): boolean {
  return backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none";
}
