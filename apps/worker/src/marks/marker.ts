import type { Element } from "@tandem/core/gui";
import { contrastFinder } from "./contrast.ts";
import { findRegions } from "./finder.ts";

export type MarkMethod = "segmenter" | "image";

export interface MarkerOptions {
  method: MarkMethod;
  cacheFolder: string;
  /** Told of a download, and of a fallback. */
  log: (message: string) => void;
}

export interface Marker {
  /** The method in use, which is `image` after a fallback. */
  readonly method: MarkMethod;
  /** It is given pixels only, so no reference box can shape what it finds. */
  find(image: Uint8Array): Promise<Element[]>;
}

export async function openMarker({ method, log }: MarkerOptions): Promise<Marker> {
  if (method === "segmenter") log("There is no segmenter, so marks come from image analysis.");
  return { method: "image", find: (image) => findRegions(contrastFinder, image) };
}
