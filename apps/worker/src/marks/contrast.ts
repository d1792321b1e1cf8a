import { at } from "@tandem/core/common";
import { area, type Box, enclose, heightOf, sharedArea, widthOf } from "@tandem/core/gui";
import type { Raster } from "@tandem/core/llm/marks";
import { edgeComponents } from "./edges.ts";
import type { Finder } from "./finder.ts";

/** The least step in a colour channel, of 255, that outlines ink, and that outlines a panel. */
const INK_CONTRAST = 40;
const PANEL_CONTRAST = 8;
/** Sizes are in pixels of the raster, where a line of text is about 8 to 30 high. */
const LEAST_SIDE = 6;
const MOST_GLYPH_HEIGHT = 48;
/** Pieces this close are parts of one thing, as the bars of a menu icon are. */
const PART_GAP = 3;
/** The widest space within a phrase, in heights of its text. */
const WORD_GAP = 0.6;
/** A texture breaks into countless specks, and merging takes their number squared. */
const MOST_PIECES = 4000;
const MOST_PIXELS = 8e6;

function gaps(a: Box, b: Box): [across: number, down: number] {
  return [Math.max(a[0], b[0]) - Math.min(a[2], b[2]), Math.max(a[1], b[1]) - Math.min(a[3], b[3])];
}

function areOnOneLine(a: Box, b: Box): boolean {
  const [across, down] = gaps(a, b);
  const [low, high] = [Math.min(heightOf(a), heightOf(b)), Math.max(heightOf(a), heightOf(b))];
  const isMark = Math.min(widthOf(a), widthOf(b)) < LEAST_SIDE || low < LEAST_SIDE;
  return -down >= low / 2 && across <= WORD_GAP * high && (high <= 1.8 * low || isMark);
}

function arePartsOfOne(a: Box, b: Box): boolean {
  const isSliver = (box: Box): boolean => Math.min(widthOf(box), heightOf(box)) <= LEAST_SIDE;
  if (sharedArea(a, b) > Math.min(area(a), area(b)) / 2) return true;
  const whole = enclose(a, b);
  const isIconSized = Math.max(widthOf(whole), heightOf(whole)) <= MOST_GLYPH_HEIGHT;
  return Math.max(...gaps(a, b)) <= PART_GAP && isIconSized && (isSliver(a) || isSliver(b));
}

/** Joins boxes that belong together, until none do. */
function merge(boxes: readonly Box[], belong: (a: Box, b: Box) => boolean): Box[] {
  const merged: Box[] = [];
  for (let box of boxes) {
    for (;;) {
      const index = merged.findIndex((other) => belong(box, other));
      if (index < 0) break;
      box = enclose(box, at(merged.splice(index, 1), 0));
    }
    merged.push(box);
  }
  return merged;
}

/** A bordered button or field is wide and holds its own text, which must not join it. */
function isGlyphs(box: Box, pieces: readonly Box[]): boolean {
  if (heightOf(box) > MOST_GLYPH_HEIGHT) return false;
  if (widthOf(box) < 2 * MOST_GLYPH_HEIGHT) return true;
  if (heightOf(box) < LEAST_SIDE) return false;
  const holds = (other: Box): boolean =>
    other !== box && heightOf(other) > LEAST_SIDE && sharedArea(box, other) === area(other);
  return !pieces.some(holds);
}

const largestFirst = (a: Box, b: Box): number => area(b) - area(a);

/** Phrases and icons, then the controls and pictures that have an outline; likeliest first. */
function findByContrast(raster: Raster): Box[] {
  const pieces = edgeComponents(raster, INK_CONTRAST).toSorted(largestFirst).slice(0, MOST_PIECES);
  const glyphs = new Set(pieces.filter((box) => isGlyphs(box, pieces)));
  const ink = merge([...glyphs], (a, b) => areOnOneLine(a, b) || arePartsOfOne(a, b));
  const panels = [
    ...pieces.filter((box) => !glyphs.has(box)),
    ...edgeComponents(raster, PANEL_CONTRAST).filter(
      (box) => widthOf(box) >= MOST_GLYPH_HEIGHT && heightOf(box) >= MOST_GLYPH_HEIGHT / 2,
    ),
  ];
  const isTarget = (box: Box): boolean =>
    Math.max(widthOf(box), heightOf(box)) >= 1.5 * LEAST_SIDE &&
    Math.min(widthOf(box), heightOf(box)) >= LEAST_SIDE - 1 &&
    area(box) <= (raster.width * raster.height) / 2;
  return [...ink, ...panels].filter(isTarget).toSorted(largestFirst);
}

/** Phones have two or three pixels to a point, and so are scaled down; other screens are not. */
function scaleFor(width: number, height: number): number {
  const isPhone = height > 1.5 * width && height < 2.5 * width;
  return Math.min(isPhone ? 540 / width : 1, Math.sqrt(MOST_PIXELS / (width * height)));
}

export const contrastFinder: Finder = { scaleFor, find: async (raster) => findByContrast(raster) };
