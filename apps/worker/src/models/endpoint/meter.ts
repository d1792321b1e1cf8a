import { AsyncLocalStorage } from "node:async_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import type { Message, Tokens } from "@tandem/core/llm";
import {
  admitCall,
  type Database,
  type Endpoint,
  type EndpointVersion,
  getEndpoint,
  logCall,
  recordAnswer,
  recordRequest,
  type Spender,
  takeSlot,
} from "@tandem/db";
import { pulse } from "../../runner/pulse.ts";
import { whileWaiting } from "../../runner/waiting.ts";
import type { ChatCall } from "./apis/api.ts";
import type { Answer, ChatClient } from "./chat-client.ts";
import { ServerFailure } from "./server-failure.ts";
import { estimatePromptTokens, estimateTextTokens } from "./wire.ts";

const PLACE_POLL_MS = 100;

const spenders = new AsyncLocalStorage<Spender>();

/** Names whom the calls of models opened within `work` are charged to. A job needs no such name. */
export function spendAs<Result>(spender: Spender, work: () => Result): Result {
  return spenders.run(spender, work);
}

/** A caller that names nobody is counted and capped all the same. */
export function currentSpender(): Spender {
  return spenders.getStore() ?? { source: "other" };
}

/**
 * The only way to have an endpoint answer. It holds each call to the endpoint's concurrency and
 * daily cap and to its run's budgets, and records what it cost.
 */
export class Meter {
  constructor(
    private readonly db: Database,
    private readonly client: ChatClient,
    private readonly account: { endpoint: Endpoint; version: EndpointVersion; spender: Spender },
  ) {}

  /** `asked` is what the call's messages were made of. Throws `ServerFailure` or `InputError`. */
  async send(call: ChatCall, asked: readonly Message[], signal?: AbortSignal): Promise<Answer> {
    const prompt = estimatePromptTokens(asked);
    const estimate = { prompt, completion: call.maxTokens * call.count };
    const { endpoint, release } = await whileWaiting(this.awaitPlace(estimate, signal));
    try {
      signal?.throwIfAborted();
      return await this.sendAndCharge(call, endpoint, prompt);
    } finally {
      await release();
    }
  }

  private async awaitPlace(
    estimate: Tokens,
    signal?: AbortSignal,
  ): Promise<{ endpoint: Endpoint; release(): Promise<void> }> {
    const { db, account } = this;
    const { spender } = account;
    for (;;) {
      signal?.throwIfAborted();
      const place = await takeSlot(db, account.endpoint);
      if (place) {
        let isAdmitted = false;
        try {
          // Read afresh, so that new prices or a new cap bind work that is under way.
          const endpoint = await getEndpoint(db, account.endpoint.id);
          isAdmitted = await admitCall(db, { endpoint, spender, holder: place.holder, estimate });
          if (isAdmitted) return { endpoint, release: place.release };
        } finally {
          if (!isAdmitted) await place.release();
        }
      }
      pulse();
      await sleep(PLACE_POLL_MS * (place ? 1 + Math.random() : Math.random()));
    }
  }

  private async sendAndCharge(call: ChatCall, endpoint: Endpoint, prompt: number): Promise<Answer> {
    const { db, account } = this;
    const sent = await recordRequest(db, endpoint, account.spender);
    const start = performance.now();
    const record = async (tokens: Tokens | undefined, failure?: string): Promise<void> => {
      const seconds = (performance.now() - start) / 1000;
      if (tokens) await recordAnswer(db, sent, { modelId: account.version.id, tokens, seconds });
      await logCall(db, sent, { tokens, seconds, failure });
    };
    pulse(account.endpoint.limits.timeoutSeconds * 1000);
    const answer = await this.client.send(call).catch(async (failure: unknown) => {
      if (failure instanceof ServerFailure)
        await record(failure.particulars.tokens, failure.message);
      throw failure;
    });
    await record(answer.tokens ?? { prompt, completion: estimateTextTokens(answer.completions) });
    return answer;
  }
}
