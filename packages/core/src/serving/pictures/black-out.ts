import type { Box } from "../../gui/index.ts";

/** Letters can reach a little past their element's box. */
const MARGIN = 4;

/** A PNG file with these boxes painted over. */
export async function blackOut(image: Uint8Array, boxes: readonly Box[]): Promise<Uint8Array> {
  if (boxes.length === 0) return image;
  // Slow to load, and only tasks with secrets need it.
  const { default: sharp } = await import("sharp");
  const { width, height } = await sharp(image).metadata();
  const rectangles = boxes.map(
    ([x1, y1, x2, y2]) =>
      `<rect x="${x1 - MARGIN}" y="${y1 - MARGIN}" width="${x2 - x1 + 2 * MARGIN}" height="${y2 - y1 + 2 * MARGIN}"/>`,
  );
  const paint = `<svg width="${width}" height="${height}">${rectangles.join("")}</svg>`;
  return sharp(image)
    .composite([{ input: Buffer.from(paint) }])
    .png()
    .toBuffer();
}
