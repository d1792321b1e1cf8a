import { InputError } from "@tandem/core/common";
import { budgetsOf } from "@tandem/core/experiments";
import { budgetSchema, usageSchema } from "@tandem/core/llm";
import { type Database, listRunUsage, setBudget, spentUnder, totalUsage } from "@tandem/db";
import { z } from "zod";
import { requireExperiment } from "../../runs/experiment-view.ts";
import { conflict } from "../errors.ts";
import { byId, lookupText } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const runUsageSchema = z.object({
  total: usageSchema,
  budget: budgetSchema,
  variants: z
    .array(
      z.object({
        variant: z.string(),
        budget: budgetSchema,
        spent: z.object({ dollars: z.number(), tokens: z.number() }),
      }),
    )
    .describe("Those of a sweep that have a budget of their own."),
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
  const { budget, variants } = budgetsOf(run.settings);
  return {
    total: totalUsage(rows),
    budget,
    variants: await Promise.all(
      variants.map(async (part) => ({ ...part, spent: await spentUnder(db, id, part) })),
    ),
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
    .query(({ ctx, input }) => viewUsage(ctx.db, input.id)),

  setBudget: route(
    "run experiments",
    "PUT",
    "/experiments/{id}/budget",
    "Replace a run's budget; what is left out or null has no limit",
  )
    .input(
      byId.extend({
        dollars: budgetSchema.shape.dollars.nullish(),
        tokens: budgetSchema.shape.tokens.nullish(),
        variant: lookupText.optional().describe("Replaces this variant's, and not the run's own."),
      }),
    )
    .output(runUsageSchema)
    .mutation(async ({ ctx: { db, caller }, input: { id, variant, dollars, tokens } }) => {
      const run = await requireExperiment(db, id);
      if (!("budget" in run.settings))
        throw InputError.at("id", `a run of ${run.recipe} has no budget.`);
      const budget = { dollars: dollars ?? undefined, tokens: tokens ?? undefined };
      if (await setBudget(db, { id, variant }, budget, caller.name)) return viewUsage(db, id);
      throw conflict("It has succeeded, and spends no more.");
    }),
});
