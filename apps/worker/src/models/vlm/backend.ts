import type { Chat } from "@tandem/core/llm";
import type { Model } from "@tandem/db";
import { type Backend, chatRoles, type ModelHost } from "../backend.ts";
import { LocalChat } from "./local-chat.ts";
import { machineOf, serverFor, sourceOf, weightsOf } from "./machine.ts";
import { promptOf } from "./prompt.ts";
import { VlmTrainer } from "./trainer.ts";
import { VlmProcess } from "./vlm-process.ts";

const local = new VlmProcess();

async function chatWith(model: Model, host: ModelHost): Promise<Chat> {
  const { store, config, job } = host;
  const { base, lora } = sourceOf(model);
  const weights = await weightsOf(host, model);
  const server = await serverFor(config, base);
  if (server) {
    const name = weights.adapter ? await server.vllm.load(weights.adapter) : server.name;
    return server.vllm.chat(store.blobs, name, lora.maxTokens, job?.signal);
  }
  if (config.vllm) job?.warn(`vLLM does not serve ${base}, so the worker runs it itself.`);
  const machine = await machineOf(host);
  return new LocalChat(store.blobs, weights, lora, (question) =>
    local.ask(question, machine, job?.signal),
  );
}

/** Vision-language models: on vLLM where it serves their base, else in the trainer's process. */
export const vlmBackend: Backend = {
  async load(model, host) {
    const prompt = await promptOf(sourceOf(model), host.config);
    return chatRoles(await chatWith(model, host), prompt);
  },
  train: async (model, host) =>
    new VlmTrainer(host, model, await promptOf(sourceOf(model), host.config)),
  async device(model, { config, job }) {
    if (await serverFor(config, sourceOf(model).base)) return "vllm";
    return job?.devices.length ? "cuda" : "cpu";
  },
  async gpus(model, use, config) {
    const { base, lora } = sourceOf(model);
    if (use === "train") return lora.gpus;
    return lora.gpus > 0 && !(await serverFor(config, base)) ? 1 : 0;
  },
  release: () => local.release(),
};
