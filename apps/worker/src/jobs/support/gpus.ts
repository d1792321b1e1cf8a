import type { AgentSpec } from "@tandem/core/agents";
import type { JudgeSpec } from "@tandem/core/experiments";
import { findModel } from "@tandem/db";
import { backends } from "../../models/backends.ts";
import type { StageContext } from "../handler.ts";

/** A model's id, a built-in's name, or an agent or a judge with the models that it holds. */
type User = string | AgentSpec | JudgeSpec | null | undefined;

function idsOf(user: User): string[] {
  if (!user) return [];
  if (typeof user === "string") return [user];
  if ("kind" in user) return user.kind === "replay" ? idsOf(user.agent) : [];
  return [user.planner, user.grounder, user.guidance?.critic].flatMap(idsOf);
}

async function gpusOf(id: string, use: "load" | "train", context: StageContext): Promise<number> {
  const model = await findModel(context.store.db, id);
  return (model && backends[model.backend]?.gpus?.(model, use, context.config)) ?? 0;
}

/** All of a job's models share its GPUs. */
export async function gpusToAnswer(context: StageContext, users: readonly User[]): Promise<number> {
  const needed = await Promise.all(users.flatMap(idsOf).map((id) => gpusOf(id, "load", context)));
  return Math.max(0, ...needed);
}

export function gpusToTrain({ model }: { model: string }, context: StageContext): Promise<number> {
  return gpusOf(model, "train", context);
}
