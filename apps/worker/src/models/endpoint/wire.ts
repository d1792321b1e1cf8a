import { sum } from "@tandem/core/common";
import type { Message } from "@tandem/core/llm";
import { drawPicture } from "@tandem/core/llm/marks";
import type { BlobStore } from "@tandem/db";
import type { WireMessage } from "./apis/api.ts";

const CHARACTERS_A_TOKEN = 4;
const PIXELS_A_TOKEN = 28 * 28;

/** Pictures are resized here, so that the server need not. */
export function toWire(
  blobs: Pick<BlobStore, "get">,
  messages: readonly Message[],
): Promise<WireMessage[]> {
  return Promise.all(
    messages.map(async ({ picture, ...message }): Promise<WireMessage> => {
      if (!picture) return message;
      const png = await drawPicture(await blobs.get(picture.screen.image), picture);
      return { ...message, png: Buffer.from(png).toString("base64") };
    }),
  );
}

export function estimateTextTokens(parts: readonly { text: string }[]): number {
  return sum(parts.map(({ text }) => Math.ceil(text.length / CHARACTERS_A_TOKEN)));
}

/** For a request that is yet to be answered, and for a server that counts no tokens. */
export function estimatePromptTokens(messages: readonly Message[]): number {
  const pixels = sum(
    messages.map(({ picture }) => (picture ? picture.size.width * picture.size.height : 0)),
  );
  return estimateTextTokens(messages) + Math.ceil(pixels / PIXELS_A_TOKEN);
}
