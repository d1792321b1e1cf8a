import type { Message } from "../../llm/index.ts";
import type { Reference } from "./sample.ts";

/** A sample whose pictures are files. Without `answer`, the trainer samples and asks for rewards. */
interface Row {
  messages: readonly Message[];
  images: string[];
  answer?: string;
  reference: Reference;
}

/** As text, since a table of Hugging Face's wants one shape in all rows of a column. */
const referenceColumn = ({ reference }: Row): object => ({ reference: JSON.stringify(reference) });

function trl(row: Row): object {
  const { messages, images, answer } = row;
  // With images, TRL's processors take typed parts; without, a tokenizer takes plain text.
  const contentOf = (text: string, hasPicture = false): unknown =>
    images.length === 0
      ? text
      : [...(hasPicture ? [{ type: "image" }] : []), { type: "text", text }];
  return {
    prompt: messages.map(({ role, text, picture }) => ({
      role,
      content: contentOf(text, picture !== undefined),
    })),
    ...(images.length > 0 && { images }),
    ...(answer === undefined
      ? referenceColumn(row)
      : { completion: [{ role: "assistant", content: contentOf(answer) }] }),
  };
}

/** ms-swift takes these tags for its own wherever they stand, so a page's text must not hold them. */
const withoutTags = (text: string): string =>
  text.replace(/<(image|video|audio|bbox|ref-object)>/g, "< $1>");

function swift(row: Row): object {
  const { messages, images, answer } = row;
  const asked = messages.map(({ role, text, picture }) => ({
    role,
    content: `${picture ? "<image>" : ""}${withoutTags(text)}`,
  }));
  if (answer === undefined) return { messages: asked, images, ...referenceColumn(row) };
  return { messages: [...asked, { role: "assistant", content: withoutTags(answer) }], images };
}

export const trainerFormatNames = ["trl", "ms-swift"] as const;
export type TrainerFormat = (typeof trainerFormatNames)[number];

/** Each makes one line of JSON Lines. */
export const trainerFormats: Record<TrainerFormat, (row: Row) => object> = {
  trl,
  "ms-swift": swift,
};
