import sharp from "sharp";

/** A PNG of filled boxes on white, each as `[box, colour]`. */
export function paint(width, height, shapes = []) {
  const rectangles = shapes.map(
    ([[x1, y1, x2, y2], colour]) =>
      `<rect x="${x1}" y="${y1}" width="${x2 - x1}" height="${y2 - y1}" fill="${colour}"/>`,
  );
  const svg = `<svg width="${width}" height="${height}"><rect width="100%" height="100%" fill="white"/>${rectangles.join("")}</svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}
