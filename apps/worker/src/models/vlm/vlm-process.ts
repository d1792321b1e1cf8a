import { EventEmitter, once } from "node:events";
import type { Completion } from "@tandem/core/llm";
import pLimit from "p-limit";
import { type Machine, runTrainer } from "./process.ts";
import type { Question, TrainerCall } from "./protocol.ts";

/** Loading a model takes long, so on the CPU it stays this long for the next job. */
const IDLE_MS = 120_000;

/** One trainer process that answers questions, until it fails or is stopped. */
class Serving {
  private readonly stopping = new AbortController();
  private readonly events = new EventEmitter();
  private question: Question | undefined;
  /** Rejects when the process is gone. */
  private readonly ended: Promise<never>;
  alive = true;

  constructor(readonly machine: Machine) {
    this.ended = runTrainer({
      ...machine,
      order: { kind: "serve" },
      processes: 1,
      signal: this.stopping.signal,
      answer: (call) => this.answer(call),
    }).then(() => Promise.reject(new Error("the trainer stopped answering.")));
    this.ended.catch((error: unknown) => {
      this.alive = false;
      if (this.events.listenerCount("error") > 0) this.events.emit("error", error);
    });
  }

  /** One at a time. */
  async ask(question: Question): Promise<Completion[]> {
    this.question = question;
    this.events.emit("question");
    const [completions] = await once(this.events, "answer");
    return completions;
  }

  async stop(): Promise<void> {
    this.alive = false;
    this.stopping.abort();
    await Promise.allSettled([this.ended]);
  }

  private async answer(call: TrainerCall): Promise<unknown> {
    if (call.kind === "answer") return void this.events.emit("answer", call.completions);
    if (!this.question) await once(this.events, "question");
    const { question } = this;
    this.question = undefined;
    return question;
  }
}

/** Runs a runner's vision-language models, in a process that starts when it is first needed. */
export class VlmProcess {
  private readonly inTurn = pLimit(1);
  private serving: Serving | undefined;
  private idle: NodeJS.Timeout | undefined;

  /** Of several GPUs it takes the last, since the first also leads the training. */
  ask(question: Question, machine: Machine, signal?: AbortSignal): Promise<Completion[]> {
    const devices = machine.devices.slice(-1);
    return this.inTurn(async () => {
      clearTimeout(this.idle);
      if (this.serving?.machine.devices.join() !== devices.join()) await this.serving?.stop();
      signal?.throwIfAborted();
      const serving = this.serving?.alive ? this.serving : new Serving({ ...machine, devices });
      this.serving = serving;
      const stop = (): void => void serving.stop();
      signal?.addEventListener("abort", stop);
      try {
        return await serving.ask(question);
      } finally {
        signal?.removeEventListener("abort", stop);
        if (devices.length === 0) this.idle = setTimeout(stop, IDLE_MS).unref();
      }
    });
  }

  /** Frees the GPU, which the next job may be given. */
  async release(): Promise<void> {
    if (this.serving?.machine.devices.length) await this.serving.stop();
  }
}
