import sharp, { type Sharp } from "sharp";
import { InputError, messageOf } from "../common/index.ts";
import { limits } from "../files/index.ts";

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
    const pixels = sharp(image, { limitInputPixels: limits.imagePixels });
    const { width, height } = await pixels.metadata();
    pixels.flatten({ background: "white" }).toColourspace("srgb");
    return await use({ width, height, pixels });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw InputError.at("screen.image", `cannot be read as an image: ${messageOf(error)}`);
  }
}

/**
 * An opaque picture's bytes, with an SVG of its size drawn on it. `composite` would blend every
 * pixel in floating point, though nearly all of ours are clear.
 */
export async function overlaid(picture: Sharp, svg: string): Promise<Uint8Array> {
  const [rgb, rgba] = await Promise.all([
    picture.raw().toBuffer(),
    sharp(Buffer.from(svg)).raw().toBuffer(),
  ]);
  for (let under = 0, over = 0; over < rgba.length; under += 3, over += 4) {
    const opacity = (rgba[over + 3] ?? 0) / 255;
    if (opacity === 0) continue;
    for (let channel = 0; channel < 3; channel++) {
      const below = rgb[under + channel] ?? 0;
      rgb[under + channel] = Math.round(below + opacity * ((rgba[over + channel] ?? 0) - below));
    }
  }
  return rgb;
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
