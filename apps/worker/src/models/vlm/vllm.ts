import { join, relative } from "node:path";
import { messageOf, Random, range } from "@tandem/core/common";
import type { Chat, ChatRequest, Completion } from "@tandem/core/llm";
import type { BlobStore } from "@tandem/db";
import OpenAI from "openai";
import pLimit from "p-limit";
import { z } from "zod";
import type { Config } from "../../config.ts";
import { pulse } from "../../runner/pulse.ts";
import { RIVALS } from "./protocol.ts";
import { render } from "./render.ts";

/** vLLM queues what it cannot take yet, so an answer may wait for many others. */
const TIMEOUT_MS = 300_000;
const LISTING_TIMEOUT_MS = 10_000;
const REQUESTS_AT_ONCE = 32;

const listingSchema = z.object({
  data: z.array(
    z.object({ id: z.string(), root: z.string().nullish(), parent: z.string().nullish() }),
  ),
});

/** The worker's vLLM server, which reads adapters from a folder that both can see. */
export class Vllm {
  private readonly client: OpenAI;

  constructor(private readonly settings: NonNullable<Config["vllm"]>) {
    // All is given, or the SDK would send this machine's OPENAI_* credentials.
    this.client = new OpenAI({
      baseURL: settings.url,
      apiKey: settings.apiKey ?? "none",
      adminAPIKey: null,
      organization: null,
      project: null,
      timeout: TIMEOUT_MS,
      logLevel: "off",
    });
  }

  /** The name under which it serves a base model, if it does. */
  async nameOf(base: string): Promise<string | undefined> {
    return (await this.list()).find(({ id, root, parent }) => !parent && [id, root].includes(base))
      ?.id;
  }

  /** Makes sure that it has the adapter in this folder, and returns the name to ask for. */
  async load(folder: string): Promise<string> {
    const name = this.nameIn(folder);
    const isLoaded = async (): Promise<boolean> =>
      (await this.list()).some(({ id }) => id === name);
    if (await isLoaded()) return name;
    const path = join(this.settings.serverFolder, relative(this.settings.folder, folder));
    try {
      await this.post("/load_lora_adapter", { lora_name: name, lora_path: path });
    } catch (error) {
      // Another runner may have been quicker.
      if (await isLoaded()) return name;
      throw new Error(
        `${messageOf(error)} It must run with --enable-lora, a --max-lora-rank that is high enough and VLLM_ALLOW_RUNTIME_LORA_UPDATING=True, and see the adapter at ${path}.`,
      );
    }
    return name;
  }

  async unload(folder: string): Promise<void> {
    await this.post("/unload_lora_adapter", { lora_name: this.nameIn(folder) });
  }

  chat(blobs: BlobStore, model: string, maxTokens: number, signal?: AbortSignal): Chat {
    const limit = pLimit(REQUESTS_AT_ONCE);
    const complete = async (request: ChatRequest): Promise<Completion[]> => {
      const { count, temperature, seed = "" } = request;
      const messages = await openAiMessages(blobs, request);
      const body = {
        ...{ model, messages, temperature, max_tokens: maxTokens },
        ...{ logprobs: true, top_logprobs: RIVALS },
        // It refuses several choices at temperature 0, and would apply the model's own cut-offs.
        ...{ n: temperature > 0 ? count : 1, top_p: 1, top_k: -1, repetition_penalty: 1 },
        // As the trainer asks: thought would use up a short answer's tokens.
        chat_template_kwargs: { enable_thinking: false },
        seed: new Random(seed, ...request.messages.map(({ text }) => text)).below(2 ** 31),
      };
      // The SDK leaves a listener on each signal that it is given, and the job's lasts long.
      const options = { signal: signal && AbortSignal.any([signal]) };
      const { choices } = await this.call(() => this.client.chat.completions.create(body, options));
      return range(count).map((index) => {
        const choice = choices[temperature > 0 ? index : 0];
        if (!choice) throw new Error(`vLLM gave ${choices.length} answers of ${count}.`);
        return completionOf(choice);
      });
    };
    return { complete: (requests) => limit.map(requests, complete) };
  }

  private nameIn(folder: string): string {
    return `tandem-${relative(this.settings.folder, folder).replaceAll("/", "-")}`;
  }

  private async list(): Promise<z.infer<typeof listingSchema>["data"]> {
    const options = { timeout: LISTING_TIMEOUT_MS };
    return this.call(
      async () => listingSchema.parse(await this.client.get("/models", options)).data,
    );
  }

  /** These routes answer in plain text. */
  private async post(path: string, body: unknown): Promise<void> {
    await this.call(async () => (await this.client.post(path, { body }).asResponse()).text());
  }

  private async call<Result>(request: () => Promise<Result>): Promise<Result> {
    // The SDK tries three times.
    pulse(3 * TIMEOUT_MS);
    try {
      return await request();
    } catch (error) {
      const { url, apiKey } = this.settings;
      const reason = apiKey ? messageOf(error).replaceAll(apiKey, "[key]") : messageOf(error);
      throw new Error(`vLLM at ${new URL(url).host} failed: ${reason.slice(0, 300)}`);
    }
  }
}

async function openAiMessages(
  blobs: BlobStore,
  { messages }: ChatRequest,
): Promise<OpenAI.ChatCompletionMessageParam[]> {
  return (await render(blobs, messages)).map(({ role, content }) =>
    role === "user"
      ? {
          role,
          content: content.map((part) =>
            part.type === "text"
              ? part
              : { type: "image_url", image_url: { url: `data:image/png;base64,${part.data}` } },
          ),
        }
      : { role, content: content.filter((part) => part.type === "text") },
  );
}

function completionOf({
  message,
  logprobs,
  finish_reason,
}: OpenAI.ChatCompletion.Choice): Completion {
  return {
    text: message.content ?? "",
    cutOff: finish_reason === "length",
    tokens: logprobs?.content?.map(({ token, logprob, top_logprobs }) => ({
      text: token,
      logprob,
      rivals: top_logprobs.map((rival) => ({ text: rival.token, logprob: rival.logprob })),
    })),
  };
}
