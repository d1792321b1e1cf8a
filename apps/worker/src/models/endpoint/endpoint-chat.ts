import { setTimeout as sleep } from "node:timers/promises";
import type { ModelRole } from "@tandem/core/agents";
import { InputError, Random, range } from "@tandem/core/common";
import { type Chat, type ChatRequest, type Completion, RefusedRequest } from "@tandem/core/llm";
import { type Endpoint, type EndpointVersion, hashJson, type Store } from "@tandem/db";
import pLimit, { type LimitFunction } from "p-limit";
import { pulse } from "../../runner/pulse.ts";
import { whileWaiting } from "../../runner/waiting.ts";
import type { Answer, ChatClient } from "./chat-client.ts";
import type { Meter } from "./meter.ts";
import { pauseAfter } from "./pause.ts";
import type { ReplyStore } from "./reply-store.ts";
import { ServerFailure } from "./server-failure.ts";
import { toWire } from "./wire.ts";

/** A server that asks for more patience than this is down, as far as a run is concerned. */
const LONGEST_WAIT_MS = 300_000;

const WITHOUT_LOG_PROBABILITIES: Partial<Record<ModelRole, string>> = {
  grounder: "it has no confidence, and C-DREM weighs the grounders by their priors alone",
  critic: "its scores are only 0 and 1",
};

export interface EndpointAccess {
  screenshots: Pick<Store["blobs"], "get">;
  endpoint: Endpoint;
  version: EndpointVersion;
  /** What can be learned of the server at no cost. */
  server: Pick<ChatClient, "listModels" | "refused">;
  meter: Meter;
  /** Both are absent outside a run, where no reply is kept. */
  replyStore?: ReplyStore;
  signal?: AbortSignal;
}

/** An endpoint's model within its limits: it queues, retries, tops up samples and keeps them. */
export class EndpointChat implements Chat {
  private readonly limit: LimitFunction;
  private readonly pending = new Map<string, Promise<Completion[]>>();
  private listedAs: Promise<string | undefined> | undefined;
  /** Aborts with what ended this line. Requests that still wait are then not sent. */
  private readonly stopping = new AbortController();
  private readonly stopped: AbortSignal;

  constructor(private readonly line: EndpointAccess) {
    this.limit = pLimit(line.endpoint.limits.concurrency);
    this.stopped = AbortSignal.any([this.stopping.signal, ...(line.signal ? [line.signal] : [])]);
  }

  async complete(requests: readonly ChatRequest[]): Promise<Completion[][]> {
    // Answers that are on their way are paid for, so all are stored before a failure is thrown.
    const settled = await Promise.allSettled(requests.map((request) => this.answer(request)));
    return settled.map((result) => {
      if (result.status === "rejected") throw result.reason;
      return result.value;
    });
  }

  private async answer(request: ChatRequest): Promise<Completion[]> {
    const { count, temperature, messages, seed } = request;
    // All greedy samples are the same, and vLLM refuses to draw several.
    const wanted = temperature === 0 ? 1 : count;
    const key = hashJson([this.line.version.id, messages, temperature, seed]);
    const slot = `${key}/${wanted}`;
    const samples =
      this.pending.get(slot) ??
      this.limit(() => this.draw(key, request, wanted)).finally(() => this.pending.delete(slot));
    this.pending.set(slot, samples);
    const drawn = await samples;
    return temperature === 0 ? range(count).flatMap(() => drawn) : drawn;
  }

  private async draw(key: string, request: ChatRequest, wanted: number): Promise<Completion[]> {
    const { screenshots, version, meter, replyStore } = this.line;
    const { temperature, rivals, computerUse } = request;
    const { maxTokens } = version;
    this.stopped.throwIfAborted();
    try {
      const samples = (await replyStore?.recall(key, wanted)) ?? [];
      const messages = samples.length < wanted ? await toWire(screenshots, request.messages) : [];
      while (samples.length < wanted) {
        const first = samples.length;
        // Servers give choice i the seed plus i, so each request starts far from the others.
        const seed = temperature === 0 ? undefined : new Random(key, first).below(2 ** 30);
        const count = wanted - first;
        const call = { messages, count, temperature, seed, rivals, computerUse, maxTokens };
        const answer = await this.persist(() => meter.send(call, request.messages, this.stopped));
        if (!answer) return [...samples, ...range(count).map(() => ({ text: "", filtered: true }))];
        const completions = answer.completions.slice(0, count);
        await this.keep({ ...answer, completions }, key, first);
        samples.push(...completions);
      }
      return samples;
    } catch (error) {
      if (!(error instanceof RefusedRequest)) this.stopping.abort(error);
      throw error;
    }
  }

  private async keep(answer: Answer, request: string, first: number): Promise<void> {
    const { replyStore, server, version } = this.line;
    if (!replyStore) return;
    // Listing models is optional for a server, and without it the answer's own name decides.
    this.listedAs ??= server.listModels().then(
      (listed) =>
        (
          listed.find(({ id }) => id === version.model) ??
          (listed.length === 1 ? listed[0] : undefined)
        )?.weights,
      () => undefined,
    );
    const { completions, servedAs } = answer;
    await replyStore.keep({ request, first, completions, servedAs, listedAs: await this.listedAs });

    if (!answer.tokens)
      await replyStore.warn("counts no tokens, so its tokens and cost are estimates.");
    if (!answer.hadTemperature)
      await replyStore.warn("takes no temperature, so its answers are not greedy.");
    const loss = WITHOUT_LOG_PROBABILITIES[version.role];
    if (loss && answer.completions.some(({ text, tokens: known }) => text && !known)) {
      await replyStore.warn(`gives no log-probabilities, so ${loss}.`);
    }
  }

  /** Tries until the server answers or the retries are used up. Nothing for a filtered request. */
  private async persist(send: () => Promise<Answer>): Promise<Answer | undefined> {
    const { endpoint, replyStore, signal } = this.line;
    for (let tries = 1; ; tries++) {
      try {
        return await send();
      } catch (failure) {
        if (!(failure instanceof ServerFailure)) throw failure;
        await replyStore?.recordFailure(failure.message);
        const { kind } = failure.particulars;
        if (kind === "filtered") {
          await replyStore?.warn(`filtered a request, which has no answer: ${failure.message}`);
          return undefined;
        }
        const pause = pauseAfter(failure, tries);
        if (kind !== "passing" || tries > endpoint.limits.retries || pause > LONGEST_WAIT_MS) {
          throw this.giveUp(failure, tries);
        }
        pulse(pause);
        await whileWaiting(sleep(pause, undefined, { signal }));
      }
    }
  }

  /** In a run it is bad input, so that the queue does not multiply the retries. */
  private giveUp(failure: ServerFailure, tries: number): Error {
    const field = `endpoint ${this.line.endpoint.name}`;
    const { kind } = failure.particulars;
    const failed = `the server failed${tries > 1 ? ` ${tries} times` : ""}`;
    const what = `${kind === "credit" ? "the provider's credit is used up" : failed}: ${failure.message}`;
    const mended = kind === "credit" ? "there is more" : "it answers";
    if (!this.line.replyStore) return new ServerFailure(`${field}: ${what}`, failure.particulars);
    if (kind === "refused")
      return new RefusedRequest([
        { field, message: `the server refused a request: ${failure.message}` },
      ]);
    return InputError.at(
      field,
      `${what.replace(/\.?$/, ".")} This does not count against the agent. Resume once ${mended}.`,
    );
  }
}
