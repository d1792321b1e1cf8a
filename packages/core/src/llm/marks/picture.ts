import sharp, { type Sharp } from "sharp";
import { InputError, messageOf } from "../../common/index.ts";
import { MAX_IMAGE_PIXELS } from "../../gui/index.ts";

interface Picture {
  width: number;
  height: number;
  /** Opaque sRGB, whatever the file holds. */
  pixels: Sharp;
}

/** Opens a screenshot for `use`. Decoding is lazy, so a damaged file may fail only in there. */
export async function withPicture<T>(
  image: Uint8Array,
  use: (picture: Picture) => Promise<T>,
): Promise<T> {
  try {
    const pixels = sharp(image, { limitInputPixels: MAX_IMAGE_PIXELS });
    const { width, height } = await pixels.metadata();
    pixels.flatten({ background: "white" }).toColourspace("srgb");
    return await use({ width, height, pixels });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw InputError.at("screen.image", `cannot be read as an image: ${messageOf(error)}`);
  }
}

export interface Raster {
  width: number;
  height: number;
  /** Three bytes a pixel, row by row. */
  rgb: Uint8Array;
  /** The screenshot's own size. */
  original: { width: number; height: number };
}

/** A screenshot's pixels, at the scale that `scaleFor` gives for its size. */
export function rasterise(
  image: Uint8Array,
  scaleFor: (width: number, height: number) => number,
): Promise<Raster> {
  return withPicture(image, async ({ pixels, ...original }) => {
    const scale = scaleFor(original.width, original.height);
    const width = Math.max(1, Math.round(original.width * scale));
    const height = Math.max(1, Math.round(original.height * scale));
    const rgb = await pixels.resize(width, height, { fit: "fill" }).raw().toBuffer();
    return { width, height, rgb, original };
  });
}
