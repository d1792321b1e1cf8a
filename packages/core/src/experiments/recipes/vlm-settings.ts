import { z } from "zod";
import type { Role } from "../../agents/index.ts";
import { InputError } from "../../common/index.ts";
import {
  defaultPrompt,
  dialectNames,
  promptFaults,
  screenshotKinds,
  type VlmSource,
} from "../../llm/index.ts";
import { whole } from "./settings.ts";

const rate = z.number().positive().max(1);
const wording = z.string().max(20_000).optional();

export const loraSetting = z
  .strictObject({
    rank: whole(1, 512).default(16).describe("The rank of new adapters."),
    alpha: z.number().positive().max(4096).default(32).describe("The scale of new adapters."),
    learningRate: rate.default(1e-4).describe("AdamW's peak learning rate in fine-tuning."),
    grpoLearningRate: rate.default(1e-5).describe("The same in a planner's GRPO."),
    gpus: whole(0, 64)
      .default(1)
      .describe("GPUs for each training job, all on one worker. 0 runs on the CPU."),
    microBatch: whole(1, 256)
      .default(1)
      .describe("Examples on a device at once. Gradients add up to batchSize either way."),
    maxPixels: whole(4096, 100_000_000)
      .default(1280 * 28 * 28)
      .describe("A larger screenshot is shrunk to this."),
    maxTokens: whole(4, 8192).default(128).describe("The longest answer."),
  })
  .prefault({})
  .describe("For vision-language models: their adapters and hardware.");
export type LoraSetting = z.infer<typeof loraSetting>;

/** How a base model is asked. A registered model keeps its own. */
export const askingSettings = {
  dialect: z
    .enum(dialectNames)
    .optional()
    .describe("How it writes points. By default that of its architecture. Set it for UI-TARS."),
  screenshot: z
    .enum(screenshotKinds)
    .optional()
    .describe("What it is shown. By default the plain screenshot."),
  elements: z.boolean().optional().describe("Whether its prompt lists the screen's elements."),
  system: wording.describe("Replaces the system prompt."),
  template: wording.describe("Replaces the prompt's template."),
  processor: z
    .record(z.string(), z.json())
    .optional()
    .describe("Options for its Hugging Face processor."),
};

type Asking = z.infer<z.ZodObject<typeof askingSettings>>;

/** Throws `InputError`, naming a setting that starts with `prefix`. */
export function vlmSourceOf(
  role: Role,
  given: Asking & { base: string; points: boolean },
  { maxPixels, rank, alpha, gpus, microBatch, maxTokens }: LoraSetting,
  prefix = "",
): VlmSource {
  const { base, dialect, processor = {} } = given;
  // All architectures' dialects have the same default prompt.
  const prompt = defaultPrompt(role, { ...given, dialect: dialect ?? "qwen2-vl", maxPixels });
  const [fault] = promptFaults(role, prompt);
  if (fault) throw InputError.at(`${prefix}template`, fault);
  return {
    base,
    prompt: { ...prompt, dialect },
    processor,
    lora: { rank, alpha, gpus, microBatch, maxTokens },
  };
}
