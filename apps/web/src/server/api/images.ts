import { InputError } from "@tandem/core/common";
import type { Screen, Size } from "@tandem/core/gui";
import { pngDataUrl } from "@tandem/core/serving";
import { imageSize, refuseHugeImage } from "@tandem/datasets";
import type { BlobStore } from "@tandem/db";

/** Throws `InputError`, under `field`. */
export function readDataUrl(url: string, field: string): { bytes: Uint8Array; size: Size } {
  const [prefix] = url.match(/^data:[^,]{0,100};base64,/i) ?? [];
  const bytes = Buffer.from(prefix ? url.slice(prefix.length) : "", "base64");
  const size = imageSize(bytes);
  if (!size) {
    const message = "must be a PNG, JPEG or WebP image as a data URL: data:image/png;base64,…";
    throw InputError.at(field, message);
  }
  refuseHugeImage(size, field);
  return { bytes, size };
}

/** A browser's screen, with its screenshot, which may be stored, as a data URL. */
export async function withDataUrl(blobs: BlobStore, screen: Screen): Promise<Screen> {
  if (!screen.image || screen.image.startsWith("data:")) return screen;
  return { ...screen, image: pngDataUrl(await blobs.get(screen.image)) };
}
