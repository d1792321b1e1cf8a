import { availableParallelism } from "node:os";
import { type VlmSource, vlmSourceSchema } from "@tandem/core/llm";
import type { Model } from "@tandem/db";
import type { Config } from "../../config.ts";
import type { ModelHost } from "../backend.ts";
import { unpacked } from "./adapters.ts";
import { ensureTrainer } from "./install.ts";
import type { Machine } from "./process.ts";
import type { Weights } from "./protocol.ts";
import { Vllm } from "./vllm.ts";

export const sourceOf = ({ source }: Pick<Model, "source">): VlmSource =>
  vlmSourceSchema.parse(source);

/** What the current job may run the trainer on. The first call installs it. */
export async function machineOf({ config, job, log }: ModelHost): Promise<Machine> {
  return {
    python: await ensureTrainer({ ...config, log, signal: job?.signal }),
    devices: job?.devices ?? [],
    threads: Math.max(1, Math.floor(availableParallelism() / config.runners)),
  };
}

export async function weightsOf({ store, config }: ModelHost, model: Model): Promise<Weights> {
  const { base, processor } = sourceOf(model);
  const adapter = model.weights && (await unpacked(store.blobs, config, model.weights));
  return { base, processor, adapter };
}

/** The worker's vLLM, if it has one that serves this base model, and its name for the model. */
export async function serverFor(
  config: Config,
  base: string,
): Promise<{ vllm: Vllm; name: string } | undefined> {
  const vllm = config.vllm && new Vllm(config.vllm);
  const name = await vllm?.nameOf(base);
  return vllm && name !== undefined ? { vllm, name } : undefined;
}
