import { scrollsBackwards } from "./boxes.ts";
import { isHtml } from "./dom.ts";

let pixel: OffscreenCanvasRenderingContext2D | null | undefined;

/** A computed style keeps a colour such as `oklch(…)` in its own space, but a canvas converts it. */
function asRgb(paint: string): string {
  pixel ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pixel) return paint;
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = paint;
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha = 0] = pixel.getImageData(0, 0, 1, 1).data;
  return `rgba(${red}, ${green}, ${blue}, ${alpha / 255})`;
}

/** Nothing for a paint that is no plain colour. */
export function parseColour(paint: string): { hex: string; alpha: number } | undefined {
  const rgb = /^(?:(?:ok)?l(?:ab|ch)|color)\(/.test(paint) ? asRgb(paint) : paint;
  const [, ...parts] = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/.exec(rgb) ?? [];
  if (parts.length === 0) return undefined;
  const bytes = parts.slice(0, 3).map((part) => Number(part).toString(16).padStart(2, "0"));
  return { hex: `#${bytes.join("")}`, alpha: Number(parts[3] ?? 1) };
}

/** A box's background, or a drawn shape's paint. Nothing if it is mostly clear, or a pattern. */
export function colourOf(element: Element, style: CSSStyleDeclaration): string | undefined {
  const shape = (): string => (style.fill === "none" ? style.stroke : style.fill);
  const colour = parseColour(isHtml(element) ? style.backgroundColor : shape());
  return colour && colour.alpha >= 0.5 ? colour.hex : undefined;
}

/** Exactly 0 or 1 only at an end. Nothing if the element scrolls sideways alone. */
export function scrolledShare(element: Element): number | undefined {
  const room = element.scrollHeight - element.clientHeight;
  if (room <= 1) return undefined;
  const above = element.scrollTop + (scrollsBackwards(element, 1) ? room : 0);
  if (above < 1) return 0;
  return above > room - 1 ? 1 : Math.min(Math.ceil((100 * above) / room), 99) / 100;
}

/** Whether some of its text is selected. */
export function isHighlighted(element: Element): boolean {
  const selection = element.ownerDocument.getSelection();
  return selection?.isCollapsed === false && selection.containsNode(element, true);
}
