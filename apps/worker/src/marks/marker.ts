import { messageOf } from "@tandem/core/common";
import type { Element } from "@tandem/core/gui";
import type { MarkMethod } from "@tandem/core/heuristics";
import { contrastFinder } from "./contrast.ts";
import { findRegions } from "./finder.ts";
import type { ModelCache } from "./model-file.ts";
import { openSegmenter, SEGMENTER } from "./segmenter.ts";

interface MarkerOptions extends ModelCache {
  method: MarkMethod;
}

export interface Marker {
  /** It is given pixels only, so no reference box can shape what it finds. */
  find(image: Uint8Array): Promise<Element[]>;
}

export async function openMarker({ method, ...cache }: MarkerOptions): Promise<Marker> {
  const finder =
    method === "image"
      ? contrastFinder
      : await openSegmenter(cache).catch((cause: unknown) => {
          throw new Error(
            `The segmenter, ${SEGMENTER}, could not be loaded: ${messageOf(cause)}. The method "image" needs no model.`,
            { cause },
          );
        });
  return { find: (image) => findRegions(finder, image) };
}
