import { backends, modelRoles } from "@tandem/core/agents";
import { vlmSourceSchema } from "@tandem/core/llm";
import type { Model } from "@tandem/db";
import { z } from "zod";
import { moment } from "../api/schemas.ts";

export const modelViewSchema = z.object({
  id: z.string(),
  name: z.string().nullable().describe("Null unless it was registered."),
  role: z.enum(modelRoles),
  backend: z.enum(backends),
  pretrained: z.boolean().describe("It learned elsewhere before it came to this lab."),
  parameterCount: z.int().nullable().describe("Those that training changes."),
  vlm: z
    .object({
      base: z.string(),
      dialect: z.string().describe("`auto` is that of its base's architecture."),
      rank: z.int().nullable().describe("Of its adapter. Null for a base model alone."),
      gpus: z.int(),
    })
    .nullable(),
  createdAt: moment,
});
export type ModelView = z.infer<typeof modelViewSchema>;

export function viewModel(model: Model): ModelView {
  if (model.backend !== "vlm") return { ...model, vlm: null };
  const { base, prompt, lora } = vlmSourceSchema.parse(model.source);
  const rank = model.weights === null ? null : lora.rank;
  return { ...model, vlm: { base, dialect: prompt.dialect ?? "auto", rank, gpus: lora.gpus } };
}
