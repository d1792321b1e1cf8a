import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { at } from "@tandem/core/common";
import type { Message, VlmSource } from "@tandem/core/llm";
import type { TrainingHost } from "../backend.ts";
import { CheckpointCopies } from "../checkpoint-copies.ts";
import { adaptersFolder } from "./adapters.ts";
import { machineOf, serverFor } from "./machine.ts";
import { runTrainer } from "./process.ts";
import type { Sampling, TrainerCall, TrainerOrder, Updating, Weights } from "./protocol.ts";
import { render } from "./render.ts";
import type { Vllm } from "./vllm.ts";

/** A run is checkpointed ten times, and a long one every so many gradient steps. */
const CHECKPOINTS = 10;
const LONGEST_INTERVAL = 50;

export type CallOf<Kind extends TrainerCall["kind"]> = Extract<TrainerCall, { kind: Kind }>;

export interface TrainerConversation {
  source: VlmSource;
  weights: Weights;
  /** Keeps its checkpoints. The same session in the same folder resumes. */
  folder: string;
  steps: number;
  batchSize: number;
  learningRate: number;
  seed: number;
  /** In the order in which they are met: `batchSize` for each batch. */
  examples: readonly {
    messages(): Message[];
    answer?: string;
    cutOff?: boolean;
    advantage?: number;
  }[];
  onStep(report: CallOf<"step">): Promise<void>;
  /** With it, the model learns from its own samples rather than from the answers. */
  grpo?: Omit<Sampling, "sharedFolder"> & {
    advantages(groups: CallOf<"advantages">["groups"]): Promise<number[][]>;
  };
  /** With it, the answers are the model's earlier samples, and count by their advantages. */
  update?: Updating;
}

/** Has vLLM sample from each new policy, and takes the one before it away. */
class Policies {
  private current: { folder: string; name: string } | undefined;

  constructor(
    private readonly vllm: Vllm,
    readonly folder: string,
  ) {}

  async publish(folder: string): Promise<void> {
    await this.withdraw();
    this.current = { folder, name: await this.vllm.load(folder) };
  }

  async sample(
    { store, job }: TrainingHost,
    { examples, seed }: TrainerConversation,
    { groupSize: count, temperature, maxTokens }: Omit<Sampling, "sharedFolder">,
    draws: readonly number[],
  ): Promise<unknown> {
    if (!this.current) throw new Error("The trainer asked for samples before it saved a policy");
    const groups = await this.vllm
      .chat(store.blobs, this.current.name, maxTokens, job.signal)
      .complete(
        draws.map((draw) => ({
          messages: at(examples, draw).messages(),
          ...{ count, temperature, seed: `${seed}/${draw}` },
        })),
      );
    return groups.map((group) => group.map(({ text, cutOff }) => ({ text, cutOff })));
  }

  async withdraw(): Promise<void> {
    const { current } = this;
    this.current = undefined;
    if (!current) return;
    await this.vllm.unload(current.folder);
    await rm(current.folder, { recursive: true, force: true });
  }
}

function orderOf(session: TrainerConversation, policies: Policies | undefined): TrainerOrder {
  const { source, weights, folder, steps, batchSize, learningRate, seed, grpo, update } = session;
  const { rank, alpha, microBatch } = source.lora;
  // A checkpoint within a batch's passes would have to sample that batch again.
  const passes = grpo?.passes ?? 1;
  const interval = Math.min(LONGEST_INTERVAL, steps / CHECKPOINTS);
  const training = {
    ...{ weights, folder, steps, batchSize, microBatch, learningRate, seed },
    lora: { rank, alpha },
    checkpointInterval: passes * Math.ceil(interval / passes),
  };
  if (update) return { kind: "update", ...training, ...update };
  if (!grpo) return { kind: "fine-tune", ...training };
  const { advantages: _, ...sampling } = grpo;
  return { kind: "reinforce", ...training, ...sampling, sharedFolder: policies?.folder ?? null };
}

/** Trains an adapter, on all of the job's GPUs. Returns its folder, and where it was trained. */
export async function runSession(
  host: TrainingHost,
  session: TrainerConversation,
): Promise<{ adapter: string; device: string }> {
  const { store, config, log } = host;
  const { signal, warn, devices } = host.job;
  const { folder, examples, grpo } = session;
  const adapter = join(folder, "adapter");
  const finished = join(folder, "finished-on");
  if (existsSync(finished)) return { adapter, device: await readFile(finished, "utf8") };

  const copies = new CheckpointCopies(host, folder);
  await copies.fetch();
  const server = grpo && (await serverFor(config, session.source.base));
  const policies = server && new Policies(server.vllm, join(adaptersFolder(config), randomUUID()));
  let device = "";
  const answer = async (call: TrainerCall): Promise<unknown> => {
    if (call.kind === "example") {
      const { messages, answer: completion, cutOff, advantage } = at(examples, call.draw);
      return { prompt: await render(store.blobs, messages()), completion, cutOff, advantage };
    }
    if (call.kind === "step") return session.onStep(call).then(() => copies.save());
    if (call.kind === "advantages") return grpo?.advantages(call.groups);
    if (call.kind === "policy") return policies?.publish(call.folder);
    if (call.kind === "samples") return grpo && policies?.sample(host, session, grpo, call.draws);
    if (call.kind === "started") {
      const own = call.processes > 1 ? `${call.processes} × ${call.device}` : call.device;
      device = policies ? `${own}, sampled by vLLM` : own;
      if (call.step > 0) log(`Training resumes from its checkpoint at step ${call.step}.`);
    }
    return null;
  };

  try {
    const order = orderOf(session, policies);
    const processes = Math.max(1, devices.length);
    await runTrainer({ ...(await machineOf(host)), order, processes, signal, answer });
  } finally {
    await policies
      ?.withdraw()
      .catch((error: Error) => warn(`An adapter stays loaded: ${error.message}`));
    if (policies) await rm(policies.folder, { recursive: true, force: true });
  }
  await writeFile(finished, device);
  return { adapter, device };
}
