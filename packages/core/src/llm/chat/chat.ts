import { z } from "zod";
import { InputError } from "../../common/index.ts";
import type { Action, Screen, Size } from "../../gui/index.ts";
import type { ToolCall } from "../dialects/dialect.ts";

/** A screenshot as a model is to see it. `drawPicture` makes its pixels. */
export interface Picture {
  /** Its `image` names the screenshot, and its `tile` the part that is shown. */
  screen: Screen & { image: string };
  size: Size;
  /** Whether elements carry their numbers: Set-of-Mark. */
  marks: boolean;
  highlight?: Action;
}

export interface Message {
  role: "system" | "user" | "assistant";
  text: string;
  /** It comes before the text. */
  picture?: Picture;
  /** An assistant's use of the computer tool. The next message's picture is its result. */
  call?: ToolCall;
}

export interface ChatRequest {
  messages: Message[];
  count: number;
  /** At 0, the most likely tokens. */
  temperature: number;
  /** Requests that differ only in this get samples of their own. */
  seed?: string;
  /** Asks for each token's likeliest `rivals` too. */
  rivals?: boolean;
  /** Offers the provider's computer-use tool. */
  computerUse?: boolean;
}

const choiceSchema = z.object({ text: z.string(), logprob: z.number() });

export const completionSchema = z.object({
  text: z.string(),
  /** Absent when the model gives no log-probabilities. `rivals` are the likeliest at that position. */
  tokens: z.array(choiceSchema.extend({ rivals: z.array(choiceSchema).optional() })).optional(),
  /** The token limit or a filter ended it. */
  cutOff: z.boolean().optional(),
  /** A content filter kept the request from the model, so there is no text. */
  filtered: z.boolean().optional(),
});
export type Completion = z.infer<typeof completionSchema>;

export const FILTERED = "The provider's content filter refused the request.";

/** A model's host will not take this request, though it may take others. */
export class RefusedRequest extends InputError {}

/** A model that reads messages and writes text: behind a server, or in a trainer's process. */
export interface Chat {
  /** Exactly `count` completions for each request. A failure of the model's host is thrown. */
  complete(requests: readonly ChatRequest[]): Promise<Completion[][]>;
}
