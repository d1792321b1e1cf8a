import { sum } from "@tandem/core/common";
import type { Message } from "@tandem/core/llm";
import { drawPicture } from "@tandem/core/llm/marks";
import type { BlobStore } from "@tandem/db";
import type { ChatCall } from "./chat-client.ts";

const CHARACTERS_A_TOKEN = 4;
const PIXELS_A_TOKEN = 28 * 28;

/** Messages as the API takes them. Pictures are resized here, so that the server need not. */
export function toWire(
  blobs: Pick<BlobStore, "get">,
  messages: readonly Message[],
): Promise<ChatCall["messages"]> {
  return Promise.all(
    messages.map(async ({ role, text, picture }): Promise<ChatCall["messages"][number]> => {
      if (!picture) return { role, content: text };
      const png = await drawPicture(await blobs.get(picture.screen.image), picture);
      const url = `data:image/png;base64,${Buffer.from(png).toString("base64")}`;
      return {
        role: "user",
        content: [
          { type: "image_url", image_url: { url } },
          { type: "text", text },
        ],
      };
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
