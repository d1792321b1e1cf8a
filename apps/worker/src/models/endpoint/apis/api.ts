import type { Completion, Tokens, ToolCall } from "@tandem/core/llm";

/** How many of a token's likeliest rivals are asked for. */
export const RIVALS = 5;

/** What an SDK is given for one try. It reads nothing from this machine's environment. */
export interface Transport {
  url: string;
  key?: string;
  fetch: typeof fetch;
  signal: AbortSignal;
}

/** A `Message` whose picture has been drawn. */
export interface WireMessage {
  role: "system" | "user" | "assistant";
  text: string;
  /** In base64. */
  png?: string;
  call?: ToolCall;
}

export interface ChatCall {
  messages: WireMessage[];
  count: number;
  temperature: number;
  maxTokens: number;
  seed?: number;
  rivals?: boolean;
  computerUse?: boolean;
}

/** What a request can do without, under its name in OpenAI's chat where it has one. */
export type Parameter =
  "max_tokens" | "top_logprobs" | "logprobs" | "seed" | "temperature" | "full_size" | "n";

export interface Reply {
  /** At least one, and perhaps fewer than were asked for. */
  completions: Completion[];
  /** What the server calls the model that answered. */
  servedAs?: string;
}

export interface ListedModel {
  id: string;
  /** Changes when the name is given to other weights, on servers that tell. */
  weights?: string;
}

/** One way to talk to a server. An SDK passes on whatever comes with status 200, so bodies are unknown. */
export interface Api {
  /** `sends` is asked just before an optional parameter is included, and says whether it may be. */
  send(
    transport: Transport,
    call: ChatCall & { model: string },
    sends: (parameter: Parameter) => boolean,
  ): Promise<unknown>;
  /** Thoughts included. A body that holds no answer may have them too. */
  tokensIn(body: unknown): Tokens | undefined;
  /** Throws `ServerFailure` for a body that holds no answer. */
  read(body: unknown): Reply;
  /** Nothing if the server's answer is no such list. */
  listModels(transport: Transport): Promise<ListedModel[] | undefined>;
}
