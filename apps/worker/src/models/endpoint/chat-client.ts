import { once } from "node:events";
import type { ApiName, ExtraBody, Tokens } from "@tandem/core/llm";
import { z } from "zod";
import type { ChatCall, ListedModel, Parameter, Reply, Transport } from "./apis/api.ts";
import { loadApi } from "./apis/load.ts";
import { mergePatch } from "./merge-patch.ts";
import { failureOf, ServerFailure, toServerFailure } from "./server-failure.ts";

const LISTING_SECONDS = 10;

export interface ChatServer {
  api: ApiName;
  url: string;
  key?: string;
  model: string;
  extraBody: ExtraBody;
  timeoutSeconds: number;
}

export interface Answer extends Reply {
  /** Absent when the server gives no counts, or only zeros. */
  tokens?: Tokens;
  /** Whether the request had one. If not, the answer was sampled as the server saw fit. */
  hadTemperature: boolean;
}

/** How each refusal reads, in the order tried. Without `max_tokens`, the cap has another name. */
const REFUSALS = new Map<Parameter, RegExp>([
  ["max_tokens", /max_completion_tokens/],
  ["top_logprobs", /top_logprobs/],
  ["logprobs", /log.?prob/i],
  ["seed", /\bseed\b/i],
  ["temperature", /^(?=.*temperature).*(support|only|deprecated)/i],
  ["full_size", /\.detail\b|'(detail|original)'|transformations: Extra/],
  // Servers word this one in many ways, so it is tried after any refusal of several choices.
  ["n", /^/],
]);

const temperatureSchema = z.object({ temperature: z.number() });
const withTemperature = temperatureSchema.or(z.object({ generationConfig: temperatureSchema }));

/** The parameter that a failure blames, of those that were sent. */
function culpritOf(failure: unknown, sent: ReadonlySet<Parameter>): Parameter | undefined {
  if (!(failure instanceof ServerFailure)) return undefined;
  const { kind, status } = failure.particulars;
  // OpenAI forbids log-probabilities with a 403.
  if (kind !== "refused" && !(kind === "lasting" && status === 403)) return undefined;
  return [...REFUSALS].find(([name, words]) => sent.has(name) && words.test(failure.message))?.[0];
}

/** One model on a server, whatever its API. Nothing that it returns or throws holds the key. */
export class ChatClient {
  /** What this server has refused, and is no longer sent. */
  readonly refused = new Set<Parameter>();

  constructor(private readonly server: ChatServer) {}

  /** One try, repeated only to leave out what the server refuses. Throws `ServerFailure`. */
  async send(call: ChatCall): Promise<Answer> {
    const { model, timeoutSeconds } = this.server;
    const api = await loadApi[this.server.api]();
    const signal = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
    const without = new Set(this.refused);
    for (;;) {
      const sent = new Set<Parameter>();
      const sends = (name: Parameter): boolean => !without.has(name) && Boolean(sent.add(name));
      let tokens: Tokens | undefined;
      try {
        const { asked, answered } = await this.exchange(signal, (transport) =>
          api.send(transport, { ...call, model }, sends),
        );
        // Only now is it known that those parameters were at fault.
        for (const name of without) this.refused.add(name);
        const counted = api.tokensIn(answered);
        tokens = counted && counted.prompt + counted.completion > 0 ? counted : undefined;
        const hadTemperature = withTemperature.safeParse(asked).success;
        return { ...this.withoutKey(api.read(answered)), tokens, hadTemperature };
      } catch (error) {
        const failure = toServerFailure(error, this.redactFailure, tokens);
        const culprit = culpritOf(failure, sent);
        if (!culprit) throw failure;
        without.add(culprit);
      }
    }
  }

  /** Throws `ServerFailure`. */
  async listModels(): Promise<ListedModel[]> {
    const api = await loadApi[this.server.api]();
    const seconds = Math.min(LISTING_SECONDS, this.server.timeoutSeconds);
    const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
    const { answered } = await this.exchange(signal, api.listModels).catch((error: unknown) => {
      throw toServerFailure(error, this.redactFailure);
    });
    if (!answered) throw new ServerFailure("The server's answer is not a list of models.");
    return answered.map(({ id, weights }) => ({
      id: this.redact(id),
      weights: weights && this.redact(weights),
    }));
  }

  /** Lets an SDK make one request, through a `fetch` that is the same for all of them. */
  private async exchange<Answered>(
    signal: AbortSignal,
    start: (transport: Transport) => Promise<Answered>,
  ): Promise<{ asked: unknown; answered: Answered }> {
    const { url, key, extraBody, timeoutSeconds } = this.server;
    let asked: unknown;
    let failure: ServerFailure | undefined;
    const send: typeof fetch = async (address, request) => {
      if (typeof request?.body === "string")
        asked = mergePatch(JSON.parse(request.body), extraBody);
      const body = JSON.stringify(asked);
      // Screenshots go to the address that an admin gave, and nowhere else.
      const response = await fetch(address, { ...request, body, redirect: "manual" });
      if (response.ok) return response;
      failure = await failureOf(response);
      throw failure;
    };
    // An SDK's own timeout may not cover a body that stalls.
    const deadline = once(signal, "abort").then(() => Promise.reject(signal.reason));
    try {
      const answered = await Promise.race([deadline, start({ url, key, fetch: send, signal })]);
      return { asked, answered };
    } catch (error) {
      if (signal.aborted) throw new ServerFailure(`No answer came within ${timeoutSeconds} s.`);
      throw failure ?? error;
    }
  }

  private withoutKey({ completions, servedAs }: Reply): Reply {
    return {
      // The tokens of a quoted key would spell it.
      completions: completions.map(({ tokens, ...completion }) => {
        const text = this.redact(completion.text);
        return { ...completion, text, ...(tokens && text === completion.text && { tokens }) };
      }),
      servedAs: servedAs && this.redact(servedAs),
    };
  }

  /** A stand-in such as "none" is no secret, and replacing it would garble answers. */
  private readonly redact = (text: string): string => {
    const { key = "" } = this.server;
    return key.length >= 8 ? text.replaceAll(key, "[key]") : text;
  };

  /** A failure is no answer, so there a short key goes too, where it stands as a word. */
  private readonly redactFailure = (text: string): string =>
    this.redact(text).replace(/[\w-]+/g, (word) => (word === this.server.key ? "[key]" : word));
}
