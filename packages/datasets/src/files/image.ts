import { InputError } from "@tandem/core/common";
import type { Size } from "@tandem/core/gui";
import { imageMeta } from "image-meta";
import { limits } from "./limits.ts";
import { asBuffer } from "./text.ts";

/** Pixels row by row, a byte for each channel. */
export interface RawImage extends Size {
  pixels: Uint8Array;
  channels: 1 | 3 | 4;
}

const SIGNATURE = /^(\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP)/s;

/** The size in a PNG, JPEG or WebP header. Nothing for other bytes, or too few of them. */
export function imageSize(bytes: Uint8Array): Size | undefined {
  if (!SIGNATURE.test(asBuffer(bytes).toString("latin1", 0, 12))) return undefined;
  try {
    const { width, height } = imageMeta(bytes);
    return width && height ? { width, height } : undefined;
  } catch {
    return undefined;
  }
}

export function refuseHugeImage({ width, height }: Size, place: string): void {
  if (width * height <= limits.imagePixels) return;
  const limit = `${limits.imagePixels / 1e6} million pixels`;
  throw InputError.at(
    place,
    `an image of ${width}x${height} is larger than the limit of ${limit}.`,
  );
}

/** Decodes every pixel, since a file that is cut short or damaged still has its header. */
export async function isIntact(bytes: Uint8Array): Promise<boolean> {
  const { default: sharp } = await import("sharp");
  const picture = sharp(bytes, { limitInputPixels: limits.imagePixels });
  return picture
    .resize(1, 1, { fit: "fill" })
    .raw()
    .toBuffer()
    .then(
      () => true,
      () => false,
    );
}

export async function encodePng({ pixels, ...raw }: RawImage): Promise<Uint8Array> {
  // Loaded late, because it is native code that only pixels need.
  const { default: sharp } = await import("sharp");
  return sharp(pixels, { raw, limitInputPixels: limits.imagePixels }).png().toBuffer();
}
