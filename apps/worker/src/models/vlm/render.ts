import type { Message } from "@tandem/core/llm";
import { drawPicture } from "@tandem/core/llm/marks";
import type { BlobStore } from "@tandem/db";
import type { RenderedMessage } from "./protocol.ts";

export function render(blobs: BlobStore, messages: readonly Message[]): Promise<RenderedMessage[]> {
  return Promise.all(
    messages.map(async ({ role, text, picture }): Promise<RenderedMessage> => {
      if (!picture) return { role, content: [{ type: "text", text }] };
      const drawn = await drawPicture(await blobs.get(picture.screen.image), picture);
      const data = Buffer.from(drawn).toString("base64");
      return {
        role,
        content: [
          { type: "image", data },
          { type: "text", text },
        ],
      };
    }),
  );
}
