import { InputError } from "@tandem/core/common";
import { budgetSchema, usageSchema } from "@tandem/core/endpoints";
import { budgetOf, type Database, listRunUsage, setBudget, totalUsage } from "@tandem/db";
import { TRPCError } from "@trpc/server";
import { z } from "zod";
import { requireExperiment } from "../../runs/experiment-view.ts";
import { byId } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const runUsageSchema = z.object({
  total: usageSchema,
  budget: budgetSchema,
  stages: z.array(
    usageSchema.extend({
      stageKey: z.string(),
      title: z.string(),
      modelId: z.string(),
      endpoint: z.string().nullable(),
      servedAs: z.string().nullable().describe("What the server called its model."),
      lastFailure: z.string().nullable(),
    }),
  ),
});

async function viewUsage(db: Database, id: string): Promise<z.infer<typeof runUsageSchema>> {
  const [run, rows] = await Promise.all([requireExperiment(db, id), listRunUsage(db, id)]);
  return {
    total: totalUsage(rows),
    budget: budgetOf(run),
    stages: rows.map((row) => ({ ...row, ...totalUsage([row]) })),
  };
}

export const usageRouter = router({
  get: route(
    "read",
    "GET",
    "/experiments/{id}/usage",
    "Get what a run has used of endpoints, by stage",
  )
    .input(byId)
    .output(runUsageSchema)
    .query(({ ctx, input }) => viewUsage(ctx.store.db, input.id)),

  setBudget: route(
    "run experiments",
    "PUT",
    "/experiments/{id}/budget",
    "Replace a run's budget; what is left out has no limit",
  )
    .input(byId.extend(budgetSchema.shape))
    .output(runUsageSchema)
    .mutation(async ({ ctx: { store, caller }, input: { id, ...budget } }) => {
      const run = await requireExperiment(store.db, id);
      if (!("budget" in run.settings))
        throw InputError.at("id", `a run of ${run.recipe} has no budget.`);
      if (await setBudget(store.db, run, budget, caller.name)) return viewUsage(store.db, id);
      throw new TRPCError({ code: "CONFLICT", message: "It has succeeded, and spends no more." });
    }),
});
