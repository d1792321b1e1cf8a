import { InputError } from "@tandem/core/common";
import type { Box, Size } from "@tandem/core/gui";

/** An origin and a size, or two corners. */
export type BoxOrder = "xywh" | "xyxy";

export interface BoxConvention {
  order: BoxOrder;
  /** From 0 to 1, rather than pixels. */
  fractions: boolean;
}

/** The share of rows by which one reading must fit better. A few faulty rows decide nothing. */
const DECISIVE_SHARE = 0.05;

export function toCorners([x, y, third, fourth]: Box, order: BoxOrder): Box {
  return order === "xyxy" ? [x, y, third, fourth] : [x, y, x + third, y + fourth];
}

export function isInverted([x1, y1, x2, y2]: Box): boolean {
  return x2 < x1 || y2 < y1;
}

function fits(box: Box, size: Size | undefined): boolean {
  return !isInverted(box) && (!size || (box[2] <= size.width && box[3] <= size.height));
}

/** Weighs the boxes of a whole file, since most single boxes can be read both ways. */
export class BoxSurvey {
  private rows = 0;
  private largest = 0;
  private readonly fitting = { xywh: 0, xyxy: 0 };

  add(box: Box, size: Size | undefined): void {
    this.rows++;
    this.largest = Math.max(this.largest, ...box);
    if (fits(toCorners(box, "xywh"), size)) this.fitting.xywh++;
    if (fits(box, size)) this.fitting.xyxy++;
  }

  decide(given: BoxOrder | undefined, name: string): BoxConvention {
    // A box may pass the screen's edge a little, but none in pixels is this small.
    const fractions = this.largest < 2;
    if (given || fractions) return { order: given ?? "xyxy", fractions };

    const { xywh, xyxy } = this.fitting;
    if (Math.abs(xywh - xyxy) > this.rows * DECISIVE_SHARE) {
      return { order: xywh > xyxy ? "xywh" : "xyxy", fractions };
    }
    throw InputError.at(
      name,
      `its boxes can be read two ways: of ${this.rows}, ${xywh} fit as [x, y, width, height] and ${xyxy} as corners. ` +
        "Say which with --format screenspot-xywh or --format screenspot-xyxy.",
    );
  }
}
