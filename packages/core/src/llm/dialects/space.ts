import type { Box, Point, Size } from "../../gui/index.ts";

/** What a model's numbers mean. */
export interface Space {
  /** Pixels of the image as the model sees it, or thousandths of each of its sides. */
  units: "pixels" | "thousandths";
  axes: "xy" | "yx";
  /** The model sees whole square cells of `factor` pixels, and so many of them. */
  grid?: { factor: number; leastCells: number; mostCells: number };
}

/** Narrower limits than the model's own, as its server or its processor was given. */
export interface PixelLimits {
  minPixels?: number;
  maxPixels?: number;
  /** The most pixels along the longer side. */
  maxSide?: number;
}

/** How one screen appears to one model. */
export interface Frame {
  space: Space;
  /** The part of the screenshot that is shown, in its own pixels. */
  view: Box;
  /** The size to which that part is resized. */
  size: Size;
}

/** As Python rounds, since the models' processors do. */
function roundHalfToEven(value: number): number {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/** Qwen's `smart_resize`. Without a grid, only the limits change a size. */
export function resize({ width, height }: Size, { grid }: Space, limits: PixelLimits = {}): Size {
  const { factor = 1, leastCells = 1, mostCells = Infinity } = grid ?? {};
  const { minPixels = leastCells * factor ** 2, maxPixels = mostCells * factor ** 2 } = limits;
  const snap = (round: (cells: number) => number): Size => ({
    width: Math.max(1, round(width)) * factor,
    height: Math.max(1, round(height)) * factor,
  });
  const nearest = snap((side) => roundHalfToEven(side / factor));
  const pixels = nearest.width * nearest.height;
  if (pixels > maxPixels) {
    const excess = Math.sqrt((width * height) / maxPixels);
    return snap((side) => Math.floor(side / excess / factor));
  }
  if (pixels < minPixels) {
    const lack = Math.sqrt(minPixels / (width * height));
    return snap((side) => Math.ceil((side * lack) / factor));
  }
  return nearest;
}

/** `scale` enlarges or shrinks the view before the model's own rule applies. */
export function frameOf(space: Space, view: Box, limits: PixelLimits = {}, scale = 1): Frame {
  const [across, down] = [view[2] - view[0], view[3] - view[1]];
  const zoom = Math.min(scale, (limits.maxSide ?? Infinity) / Math.max(across, down));
  return {
    space,
    view,
    size: resize({ width: across * zoom, height: down * zoom }, space, limits),
  };
}

/** The largest x and y that the model can mean. */
export function extentOf({ space, size }: Frame): Point {
  return space.units === "thousandths" ? [1000, 1000] : [size.width, size.height];
}

/** Swaps a pair between x-first order and the space's own. */
export function inAxisOrder({ axes }: Space, [first, second]: Point): Point {
  return axes === "xy" ? [first, second] : [second, first];
}

/** A point of the screenshot as the model would write it: whole numbers, in its axis order. */
export function toModel(frame: Frame, [x, y]: Point): Point {
  const [left, top, right, bottom] = frame.view;
  const [across, down] = extentOf(frame);
  return inAxisOrder(frame.space, [
    Math.round(((x - left) * across) / (right - left)),
    Math.round(((y - top) * down) / (bottom - top)),
  ]);
}

/** The point of the screenshot that a model's pair of numbers means. */
export function fromModel(frame: Frame, pair: Point): Point {
  const [left, top, right, bottom] = frame.view;
  const [across, down] = extentOf(frame);
  const [x, y] = inAxisOrder(frame.space, pair);
  return [left + (x * (right - left)) / across, top + (y * (bottom - top)) / down];
}
