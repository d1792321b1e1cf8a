import type { Picture } from "../chat/chat.ts";
import { drawMarks } from "./draw.ts";

/** A message's picture as a PNG of exactly its size. `image` is the screen's whole screenshot. */
export function drawPicture(
  image: Uint8Array,
  { screen, size, marks, highlight }: Picture,
): Promise<Uint8Array> {
  return drawMarks(image, marks ? screen : { ...screen, elements: undefined }, highlight, size);
}
