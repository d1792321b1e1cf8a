import { z } from "zod";
import { promptSchema } from "./chat/prompt.ts";
import type { DialectName } from "./dialects/dialects.ts";

const positive = z.number().int().positive();

/** A Hugging Face name, or an absolute path on the workers. */
export const baseModelSchema = z
  .string()
  .trim()
  .max(500)
  .regex(
    /^(?:\w[\w.-]*\/\w[\w.-]*|\/[^\p{Cc}\p{Cs}]+)$/u,
    "must be a Hugging Face name such as Qwen/Qwen2.5-VL-3B-Instruct, or a folder's absolute path",
  );

/** How a vision-language model is trained and run. Its descendants inherit it. */
export const loraSchema = z.object({
  rank: positive,
  alpha: z.number().positive(),
  /** To train on. To answer, a model takes one. With none, it does both on the CPU. */
  gpus: z.number().int().nonnegative(),
  microBatch: positive,
  maxTokens: positive,
});
export type Lora = z.infer<typeof loraSchema>;

/** All of a `vlm` model but its adapter, which is its weights. */
export const vlmSourceSchema = z.object({
  base: z.string(),
  /** Without a dialect, it has that of its base's architecture, which only a worker can read. */
  prompt: promptSchema.partial({ dialect: true }),
  /** Options for the base model's processor. */
  processor: z.record(z.string(), z.unknown()),
  lora: loraSchema,
});
export type VlmSource = z.infer<typeof vlmSourceSchema>;

const DIALECTS_BY_MODEL_TYPE = new Map<string, DialectName>([
  ["qwen2_5_vl", "qwen2.5-vl"],
  ["qwen3_vl", "qwen3-vl"],
  ["qwen3_vl_moe", "qwen3-vl"],
  ["qwen3_5", "qwen3.5"],
  ["qwen3_5_moe", "qwen3.5"],
]);

/**
 * By `model_type` in a base model's config.json. Any other model is taught Qwen2-VL's dialect, which
 * is short and does not depend on the image's size.
 */
export function dialectOfModelType(modelType: string): DialectName {
  return DIALECTS_BY_MODEL_TYPE.get(modelType) ?? "qwen2-vl";
}
