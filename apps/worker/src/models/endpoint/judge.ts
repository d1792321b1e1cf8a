import { messageOf } from "@tandem/core/common";
import type { Case, Judge, NoRuling, Ruling } from "@tandem/core/critique";
import pLimit, { type LimitFunction } from "p-limit";
import { drawMarks } from "../../marks/index.ts";
import { ChatClient, type EndpointOptions } from "./chat-client.ts";
import { judgePrompt, type Question } from "./judge-prompt.ts";
import { readRuling } from "./ruling.ts";

const DEFAULT_CONCURRENCY = 4;

export interface EndpointJudgeOptions extends EndpointOptions {
  /** The most requests in flight at once. */
  concurrency?: number;
  loadImage: (hash: string) => Promise<Uint8Array>;
}

/** A model on an OpenAI-compatible server as the judge: MagicGUI's GP-RM. */
export class EndpointJudge implements Judge {
  readonly source = "model";
  private readonly client: ChatClient;
  private readonly limit: LimitFunction;
  private readonly loadImage: EndpointJudgeOptions["loadImage"];

  constructor({ concurrency = DEFAULT_CONCURRENCY, loadImage, ...endpoint }: EndpointJudgeOptions) {
    this.client = new ChatClient(endpoint);
    this.limit = pLimit(concurrency);
    this.loadImage = loadImage;
  }

  rule(cases: readonly Case[]): Promise<(Ruling | NoRuling)[]> {
    // The record holds the answer, and stops here.
    return this.limit.map(cases, ({ observation, action, critique, rules }) =>
      this.ask({ observation, action, critique, rules }),
    );
  }

  private async ask(question: Question): Promise<Ruling | NoRuling> {
    const { screen } = question.observation;
    try {
      const screenshot = screen.image
        ? await drawMarks(await this.loadImage(screen.image), screen, question.action)
        : undefined;
      const prompt = judgePrompt(question, screenshot);
      return readRuling(await this.client.complete(prompt, { temperature: 0 }), question);
    } catch (error) {
      // A server's words may hold what PostgreSQL refuses: a NUL, or half a surrogate pair.
      return { failure: messageOf(error).replace(/[\p{Cc}\p{Cs}]+/gu, " ") };
    }
  }
}
