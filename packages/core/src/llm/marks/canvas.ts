import sharp from "sharp";
import { type Box, intersect, type Point, type Size } from "../../gui/index.ts";

/** Four bytes a pixel, row by row. */
export interface Sprite extends Size {
  rgba: Uint8Array;
}

export async function renderSvg(shapes: string, { width, height }: Size): Promise<Sprite> {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" fill="none">${shapes}</svg>`;
  return { width, height, rgba: await sharp(Buffer.from(svg)).raw().toBuffer() };
}

/**
 * Paints on an opaque picture in place, at whole pixels. Marks cover little of a screenshot, and
 * rendering them as one SVG would cost as much as all of it.
 */
export class Canvas {
  readonly box: Box;

  constructor(
    readonly rgb: Buffer,
    readonly size: Size,
  ) {
    this.box = [0, 0, size.width, size.height];
  }

  /** `colour` is `#rrggbb`. */
  fill(box: Box, colour: string): void {
    const [x1, y1, x2, y2] = intersect(box, this.box) ?? [0, 0, 0, 0];
    const bytes = Buffer.from(colour.slice(1), "hex");
    for (let y = y1; y < y2; y++) this.rgb.fill(bytes, this.offset(x1, y), this.offset(x2, y));
  }

  /** A line two pixels wide, centred on the box's edge. */
  outline([x1, y1, x2, y2]: Box, colour: string): void {
    for (const x of [x1, x2]) this.fill([x - 1, y1 - 1, x + 1, y2 + 1], colour);
    for (const y of [y1, y2]) this.fill([x1 - 1, y - 1, x2 + 1, y + 1], colour);
  }

  stamp({ rgba, width, height }: Sprite, [left, top]: Point): void {
    const covered = intersect([left, top, left + width, top + height], this.box);
    const [x1, y1, x2, y2] = covered ?? [0, 0, 0, 0];
    for (let y = y1; y < y2; y++) {
      for (let x = x1; x < x2; x++) {
        const over = 4 * ((y - top) * width + x - left);
        const opacity = (rgba[over + 3] ?? 0) / 255;
        for (let channel = 0; opacity > 0 && channel < 3; channel++) {
          const under = this.offset(x, y) + channel;
          const below = this.rgb[under] ?? 0;
          this.rgb[under] = Math.round(below + opacity * ((rgba[over + channel] ?? 0) - below));
        }
      }
    }
  }

  private offset(x: number, y: number): number {
    return 3 * (y * this.size.width + x);
  }
}
