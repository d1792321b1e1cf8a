import { InputError, messageOf } from "@tandem/core/common";
import OpenAI, { APIConnectionTimeoutError } from "openai";
import { z } from "zod";

const DEFAULT_TIMEOUT_MS = 60_000;
const RETRIES = 2;
const MOST_ERROR_CHARACTERS = 300;

export interface EndpointOptions {
  /** What comes before `/chat/completions`, which usually ends in `/v1`. */
  url: string;
  model: string;
  apiKey?: string;
  /** For one answer, with its retries and the waits between them. */
  timeoutMs?: number;
}

export type ChatMessage = OpenAI.ChatCompletionMessageParam;

/** The SDK passes on whatever a server sends with status 200. */
const completionSchema = z.object({
  choices: z.array(
    z.object({
      message: z.object({ content: z.string().nullish() }),
      finish_reason: z.string().nullish(),
    }),
  ),
});

/** "Connection error" says little: the reason is at the end of its chain of causes. */
function withRootCause(error: unknown): string {
  let root = error;
  while (root instanceof Error && root.cause) root = root.cause;
  return root === error ? messageOf(error) : `${messageOf(error)} (${messageOf(root)})`;
}

/** One model on an OpenAI-compatible server. Nothing that it returns or throws holds the key. */
export class ChatClient {
  private readonly client: OpenAI;
  private readonly model: string;
  private readonly apiKey: string;
  private readonly timeoutMs: number;

  constructor({ url, model, apiKey, timeoutMs = DEFAULT_TIMEOUT_MS }: EndpointOptions) {
    const address = URL.canParse(url) ? new URL(url) : undefined;
    if (!address || !/^https?:$/.test(address.protocol) || address.username || address.password) {
      throw InputError.at("url", "must be an http or https address, without a name or password.");
    }
    this.model = model;
    this.apiKey = apiKey?.trim() ?? "";
    this.timeoutMs = timeoutMs;
    // All is given, or the SDK would send this machine's OPENAI_* credentials to any server.
    this.client = new OpenAI({
      baseURL: url,
      apiKey: this.apiKey || "none",
      adminAPIKey: null,
      organization: null,
      project: null,
      defaultHeaders: { Authorization: this.apiKey ? `Bearer ${this.apiKey}` : null },
      timeout: timeoutMs,
      maxRetries: RETRIES,
      logLevel: "off",
    });
  }

  /** The text of one whole answer. Anything less is an error that says what came instead. */
  async complete(
    messages: ChatMessage[],
    { temperature }: { temperature: number },
  ): Promise<string> {
    const completion = completionSchema.safeParse(await this.request(messages, temperature));
    const choice = completion.data?.choices[0];
    if (!choice) throw new Error("The server's answer is not a chat completion.");
    if (choice.finish_reason === "length" || choice.finish_reason === "content_filter") {
      throw new Error(`The server cut the answer off (${choice.finish_reason}).`);
    }
    if (!choice.message.content?.trim()) throw new Error("The answer holds no text.");
    return this.redact(choice.message.content);
  }

  private async request(messages: ChatMessage[], temperature: number): Promise<unknown> {
    // The SDK's own timeout covers neither a stalled body nor a long Retry-After.
    const signal = AbortSignal.timeout(this.timeoutMs);
    const deadline = new Promise((_, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
    });
    try {
      const body = { model: this.model, messages, temperature };
      return await Promise.race([deadline, this.client.chat.completions.create(body, { signal })]);
    } catch (error) {
      if (signal.aborted || error instanceof APIConnectionTimeoutError) {
        throw new Error(`The server gave no answer within ${this.timeoutMs} ms.`);
      }
      // Servers quote a refused key, so the original error is not kept as a cause.
      const reason = this.redact(withRootCause(error)).slice(0, MOST_ERROR_CHARACTERS);
      throw new Error(`The request failed: ${reason}`);
    }
  }

  private redact(text: string): string {
    return this.apiKey ? text.replaceAll(this.apiKey, "[key]") : text;
  }
}
