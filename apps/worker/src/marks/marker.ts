import { messageOf } from "@tandem/core/common";
import type { Element } from "@tandem/core/gui";
import type { MarkMethod } from "@tandem/core/heuristics";
import { contrastFinder } from "./contrast.ts";
import { findRegions } from "./finder.ts";
import type { ModelCache } from "./model-file.ts";
import { openSegmenter, SEGMENTER } from "./segmenter.ts";

export interface MarkerOptions extends ModelCache {
  method: MarkMethod;
}

export interface Marker {
  /** The method in use, which is `image` after a fallback. */
  readonly method: MarkMethod;
  /** It is given pixels only, so no reference box can shape what it finds. */
  find(image: Uint8Array): Promise<Element[]>;
}

export async function openMarker({ method, ...cache }: MarkerOptions): Promise<Marker> {
  if (method === "segmenter") {
    try {
      const segmenter = await openSegmenter(cache);
      return { method, find: (image) => findRegions(segmenter, image) };
    } catch (error) {
      cache.log(
        `Marks come from image analysis, since ${SEGMENTER} failed to load: ${messageOf(error)}`,
      );
    }
  }
  return { method: "image", find: (image) => findRegions(contrastFinder, image) };
}
