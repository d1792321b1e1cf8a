import { completionSchema } from "@tandem/core/llm";
import { z } from "zod";

// What the worker and the Python trainer say to each other. `orders.py` is the other side.

export interface RenderedMessage {
  role: "system" | "user" | "assistant";
  /** An image's data is base64. */
  content: ({ type: "text"; text: string } | { type: "image"; data: string })[];
}

export interface Weights {
  base: string;
  processor: Record<string, unknown>;
  /** A folder. */
  adapter: string | null;
}

export interface TrainingOrder {
  weights: Weights;
  lora: { rank: number; alpha: number };
  folder: string;
  steps: number;
  batchSize: number;
  microBatch: number;
  learningRate: number;
  checkpointInterval: number;
  seed: number;
}

interface Grpo {
  passes: number;
  temperature: number;
  clip: number;
  kl: number;
}

export interface Updating extends Grpo {
  /** The folder of the KL term's adapter. Null for the base model. */
  reference: string | null;
  /** The file of the optimiser's state. */
  optimiser: string | null;
}

export interface Sampling extends Grpo {
  groupSize: number;
  maxTokens: number;
  sharedFolder: string | null;
}

export type TrainerOrder =
  | ({ kind: "fine-tune" } & TrainingOrder)
  | ({ kind: "reinforce" } & TrainingOrder & Sampling)
  | ({ kind: "update" } & TrainingOrder & Updating)
  | { kind: "serve" };

/** The likeliest tokens listed at each place: enough to find a critic's other verdict. */
export const RIVALS = 5;

export interface Question {
  weights: Weights;
  prompts: RenderedMessage[][];
  temperature: number;
  maxTokens: number;
  seed: number;
  rivals: number;
}

/** A draw is a place in the order in which a training meets its examples. */
const draw = z.number();

export const callSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("order"), pid: z.number().int().positive() }),
  z.object({
    kind: z.literal("failed"),
    cause: z.enum(["memory", "input", "other"]),
    message: z.string(),
  }),
  z.object({ kind: z.literal("question") }),
  z.object({ kind: z.literal("answer"), completions: z.array(completionSchema) }),
  z.object({
    kind: z.literal("started"),
    step: z.number(),
    device: z.string(),
    processes: z.number(),
  }),
  z.object({ kind: z.literal("example"), draw }),
  z.object({
    kind: z.literal("step"),
    step: z.number(),
    loss: z.number(),
    kl: z.number(),
    clipped: z.number(),
  }),
  z.object({
    kind: z.literal("advantages"),
    groups: z.array(z.object({ draw, texts: z.array(z.string()) })),
  }),
  z.object({ kind: z.literal("policy"), folder: z.string() }),
  z.object({ kind: z.literal("samples"), draws: z.array(draw) }),
]);
export type TrainerCall = z.infer<typeof callSchema>;
