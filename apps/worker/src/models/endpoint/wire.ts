import type { Completion, Message } from "@tandem/core/chat";
import { sum } from "@tandem/core/common";
import { drawPicture } from "@tandem/core/marks";
import type { BlobStore } from "@tandem/db";
import type { Call } from "./chat-client.ts";

const CHARACTERS_A_TOKEN = 4;
const PIXELS_A_TOKEN = 28 * 28;

/** Messages as the API takes them. Pictures are resized here, so that the server need not. */
export function toWire(
  blobs: Pick<BlobStore, "get">,
  messages: readonly Message[],
): Promise<Call["messages"]> {
  return Promise.all(
    messages.map(async ({ role, text, picture }): Promise<Call["messages"][number]> => {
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

/** For a server that counts no tokens, so that a budget still ends its run. */
export function estimateTokens(
  messages: readonly Message[],
  completions: readonly Completion[],
): { prompt: number; completion: number } {
  const inText = (parts: readonly { text: string }[]): number =>
    sum(parts.map(({ text }) => Math.ceil(text.length / CHARACTERS_A_TOKEN)));
  const pixels = sum(
    messages.map(({ picture }) => (picture ? picture.size.width * picture.size.height : 0)),
  );
  return {
    prompt: inText(messages) + Math.ceil(pixels / PIXELS_A_TOKEN),
    completion: inText(completions),
  };
}
