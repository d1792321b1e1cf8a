import { at, chunk, Random, range } from "@tandem/core/common";
import type { Chat, ChatRequest, Completion, Lora } from "@tandem/core/llm";
import type { BlobStore } from "@tandem/db";
import { type Question, RIVALS, type Weights } from "./protocol.ts";
import { render } from "./render.ts";

/** Answering keeps no gradients, so a device holds this many times the examples that it trains on. */
const ANSWERS_AN_EXAMPLE = 4;

/** A model in the trainer's process. */
export class LocalChat implements Chat {
  constructor(
    private readonly blobs: BlobStore,
    private readonly weights: Weights,
    private readonly lora: Lora,
    private readonly ask: (question: Question) => Promise<Completion[]>,
  ) {}

  async complete(requests: readonly ChatRequest[]): Promise<Completion[][]> {
    const answers = new Map<ChatRequest, Completion[]>();
    const greedy = requests.filter(({ temperature }) => temperature === 0);
    for (const batch of chunk(greedy, ANSWERS_AN_EXAMPLE * this.lora.microBatch)) {
      const prompts = await Promise.all(batch.map(({ messages }) => render(this.blobs, messages)));
      const completions = await this.write(prompts, 0, 0);
      for (const [index, request] of batch.entries())
        answers.set(
          request,
          range(request.count).map(() => at(completions, index)),
        );
    }
    // Each is sampled alone, so that its samples do not depend on its neighbours.
    for (const request of requests.filter(({ temperature }) => temperature > 0)) {
      const { messages, count, temperature, seed = "" } = request;
      const asked = messages.flatMap(({ text, picture }) => [text, picture?.screen.image ?? ""]);
      const prompt = await render(this.blobs, messages);
      const prompts = range(count).map(() => prompt);
      const drawn = new Random(seed, ...asked).below(2 ** 31);
      answers.set(request, await this.write(prompts, temperature, drawn));
    }
    return requests.map((request) => answers.get(request) ?? []);
  }

  private write(
    prompts: Question["prompts"],
    temperature: number,
    seed: number,
  ): Promise<Completion[]> {
    const { weights, lora } = this;
    const { maxTokens } = lora;
    return this.ask({ weights, prompts, temperature, seed, maxTokens, rivals: RIVALS });
  }
}
