import { type Box, distinctBoxes, type Element, inReadingOrder } from "@tandem/core/gui";
import { type Raster, rasterise } from "@tandem/core/llm/marks";

const MOST_MARKS = 100;

/** One way to find things in pixels. */
export interface Finder {
  /** The scale at which it wants a screenshot of this size. */
  scaleFor(width: number, height: number): number;
  /** Boxes in the raster's pixels, best first. They may repeat each other. */
  find(raster: Raster): Promise<Box[]>;
}

export async function findRegions(finder: Finder, image: Uint8Array): Promise<Element[]> {
  const raster = await rasterise(image, finder.scaleFor);
  const { width, height, original } = raster;
  const boxes = distinctBoxes(await finder.find(raster), MOST_MARKS);
  return inReadingOrder(boxes).map(([x1, y1, x2, y2], index) => ({
    id: String(index),
    role: "region",
    box: [
      Math.floor((x1 * original.width) / width),
      Math.floor((y1 * original.height) / height),
      Math.ceil((x2 * original.width) / width),
      Math.ceil((y2 * original.height) / height),
    ],
  }));
}
