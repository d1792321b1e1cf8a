/** A screenshot as clients send and get it. */
export function pngDataUrl(image: Uint8Array): string {
  return `data:image/png;base64,${Buffer.from(image).toString("base64")}`;
}
