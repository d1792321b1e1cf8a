import type { Critic, Grounder, Planner } from "@tandem/core/agents";
import { type Chat, ChatCritic, ChatGrounder, ChatPlanner } from "@tandem/core/llm";
import type { Model } from "@tandem/db";
import type { ModelBackend } from "../backend.ts";
import type { ModelHost } from "../host.ts";
import { LocalChat } from "./local-chat.ts";
import { machineOf, serverFor, sourceOf, weightsOf } from "./machine.ts";
import { VlmProcess } from "./vlm-process.ts";

/** Vision-language models: on vLLM where it serves their base, else in the trainer's process. */
export class VlmBackend implements ModelBackend {
  private readonly host = new VlmProcess();

  constructor(private readonly runner: ModelHost) {}

  async planner(model: Model): Promise<Planner> {
    return new ChatPlanner(await this.chat(model), sourceOf(model).prompt);
  }

  async grounder(model: Model): Promise<Grounder> {
    return new ChatGrounder(await this.chat(model), sourceOf(model).prompt);
  }

  async critic(model: Model): Promise<Critic> {
    return new ChatCritic(await this.chat(model), sourceOf(model).prompt);
  }

  async device(model: Model): Promise<string> {
    const { config, job } = this.runner;
    if (await serverFor(config, sourceOf(model).base)) return "vllm";
    return job?.devices.length ? "cuda" : "cpu";
  }

  release(): Promise<void> {
    return this.host.release();
  }

  private async chat(model: Model): Promise<Chat> {
    const { runner, host } = this;
    const { store, config, job } = runner;
    const { base, lora } = sourceOf(model);
    const weights = await weightsOf(runner, model);
    const server = await serverFor(config, base);
    if (server) {
      const name = weights.adapter ? await server.vllm.load(weights.adapter) : server.name;
      return server.vllm.chat(store.blobs, name, lora.maxTokens, job?.signal);
    }
    if (config.vllm) job?.warn(`vLLM does not serve ${base}, so the worker runs it itself.`);
    const machine = await machineOf(runner);
    return new LocalChat(store.blobs, weights, lora, (question) =>
      host.ask(question, machine, job?.signal),
    );
  }
}
