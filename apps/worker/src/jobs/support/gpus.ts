import type { AgentSpec } from "@tandem/core/agents";
import type { JudgeSpec } from "@tandem/core/experiments";
import type { VlmSource } from "@tandem/core/llm";
import { findModel } from "@tandem/db";
import { serverFor, sourceOf } from "../../models/vlm/machine.ts";
import type { StageContext } from "../handler.ts";

/** A model's id, a built-in's name, or an agent or a judge with the models that it holds. */
type User = string | AgentSpec | JudgeSpec | null | undefined;

function idsOf(user: User): string[] {
  if (!user) return [];
  if (typeof user === "string") return [user];
  if ("kind" in user) return user.kind === "replay" ? idsOf(user.agent) : [];
  return [user.planner, user.grounder, user.guidance?.critic].flatMap(idsOf);
}

async function vlmSource({ store }: StageContext, id: string): Promise<VlmSource | undefined> {
  const model = await findModel(store.db, id);
  return model?.backend === "vlm" ? sourceOf(model) : undefined;
}

/** All of a job's models share one GPU, unless they run on the CPU or on a server. */
export async function gpusToAnswer(context: StageContext, users: readonly User[]): Promise<number> {
  for (const id of users.flatMap(idsOf)) {
    const source = await vlmSource(context, id);
    if (source?.lora.gpus && !(await serverFor(context.config, source.base))) return 1;
  }
  return 0;
}

export async function gpusToTrain(
  { model }: { model: string },
  context: StageContext,
): Promise<number> {
  return (await vlmSource(context, model))?.lora.gpus ?? 0;
}
