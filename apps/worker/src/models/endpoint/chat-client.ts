import { once } from "node:events";
import OpenAI from "openai";
import { z } from "zod";
import { type Answer, toAnswer } from "./answer.ts";
import { ServerFailure, toServerFailure } from "./server-failure.ts";

const RIVALS = 5;
const LISTING_MS = 10_000;

export interface ChatServer {
  /** What comes before `/chat/completions`. */
  url: string;
  key?: string;
  model: string;
  timeoutSeconds: number;
}

export interface ChatCall {
  messages: OpenAI.ChatCompletionMessageParam[];
  count: number;
  temperature: number;
  maxTokens: number;
  seed?: number;
  rivals?: boolean;
}

/** What a server may refuse, with how its refusal reads. Without `max_tokens`, the cap has another name. */
const REFUSALS = {
  max_tokens: /max_completion_tokens/,
  top_logprobs: /top_logprobs/,
  logprobs: /log.?prob/i,
  seed: /\bseed\b/i,
  temperature: /temperature.*(support|only)|(support|only).*temperature/i,
  // Servers word this one in many ways, so it is tried after any refusal of several choices.
  n: /^/,
};
export type Parameter = keyof typeof REFUSALS;
const parameters = Object.keys(REFUSALS).filter((name): name is Parameter => name in REFUSALS);

const listingSchema = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      // vLLM and llama.cpp say which weights stand behind a name.
      root: z.string().nullish(),
      meta: z.object({ n_params: z.number().optional(), size: z.number().optional() }).nullish(),
    }),
  ),
});

export interface ListedModel {
  id: string;
  /** Changes when the name is given to other weights, on servers that tell. */
  weights?: string;
}

/** One model on an OpenAI-compatible server. Nothing that it returns or throws holds the key. */
export class ChatClient {
  private readonly client: OpenAI;
  /** What this server has refused, and is no longer sent. */
  readonly refused = new Set<Parameter>();

  constructor(private readonly server: ChatServer) {
    const { url, key } = server;
    // All is given, or the SDK would send this machine's OPENAI_* credentials to any server.
    this.client = new OpenAI({
      baseURL: url,
      apiKey: key || "none",
      adminAPIKey: null,
      organization: null,
      project: null,
      defaultHeaders: { Authorization: key ? `Bearer ${key}` : null },
      // Screenshots go to the address that an admin gave, and nowhere else.
      fetchOptions: { redirect: "manual" },
      maxRetries: 0,
      logLevel: "off",
    });
  }

  /** One try, repeated only to leave out what the server refuses. Throws `ServerFailure`. */
  async send(call: ChatCall): Promise<Answer> {
    const signal = AbortSignal.timeout(Math.ceil(this.server.timeoutSeconds * 1000));
    const without = new Set(this.refused);
    for (;;) {
      const body = this.bodyOf(call, without);
      try {
        const reply = await this.request(signal, () =>
          this.client.chat.completions.create(body, { signal }),
        );
        // Only now is it known that those parameters were at fault.
        for (const name of without) this.refused.add(name);
        return toAnswer(reply, this.redact);
      } catch (error) {
        if (!(error instanceof ServerFailure) || !(error.isRefusal || error.status === 403))
          throw error;
        const culprit = parameters.find(
          (name) => name in body && REFUSALS[name].test(error.message),
        );
        if (!culprit) throw error;
        without.add(culprit);
      }
    }
  }

  /** Throws `ServerFailure`. */
  async listModels(): Promise<ListedModel[]> {
    const signal = AbortSignal.timeout(
      Math.ceil(Math.min(LISTING_MS, this.server.timeoutSeconds * 1000)),
    );
    const listing = listingSchema.safeParse(
      await this.request(signal, () => this.client.get("/models", { signal })),
    );
    if (!listing.success) throw new ServerFailure("The server's answer is not a list of models.");
    return listing.data.data.map(({ id, root, meta }) => {
      const weights = root ?? (meta?.size && `${meta.n_params} parameters in ${meta.size} bytes`);
      return { id: this.redact(id), weights: weights ? this.redact(weights) : undefined };
    });
  }

  private bodyOf(
    { messages, count, temperature, maxTokens, seed, rivals }: ChatCall,
    without: ReadonlySet<Parameter>,
  ): OpenAI.ChatCompletionCreateParamsNonStreaming {
    const may = (name: Parameter): boolean => !without.has(name);
    return {
      model: this.server.model,
      messages,
      ...(may("max_tokens") ? { max_tokens: maxTokens } : { max_completion_tokens: maxTokens }),
      ...(may("temperature") && { temperature }),
      ...(may("n") && count > 1 && { n: count }),
      ...(may("seed") && seed !== undefined && { seed }),
      ...(may("logprobs") && { logprobs: true }),
      ...(may("logprobs") && may("top_logprobs") && rivals && { top_logprobs: RIVALS }),
    };
  }

  /** The SDK's own timeout does not cover a body that stalls. */
  private async request(signal: AbortSignal, start: () => Promise<unknown>): Promise<unknown> {
    const deadline = once(signal, "abort").then(() => signal.throwIfAborted());
    try {
      return await Promise.race([deadline, start()]);
    } catch (error) {
      if (!signal.aborted) throw toServerFailure(error, this.redact);
      throw new ServerFailure(`No answer came within ${this.server.timeoutSeconds} s.`);
    }
  }

  /** A stand-in such as "none" is no secret, and replacing it would garble answers. */
  private readonly redact = (text: string): string => {
    const { key = "" } = this.server;
    return key.length >= 8 ? text.replaceAll(key, "[key]") : text;
  };
}
