import { InputError } from "@tandem/core/common";
import { failureCauses, scoredStepSchema } from "@tandem/core/scoring";
import { getJson, listResultViews, pageOf } from "@tandem/db";
import { z } from "zod";
import { requireExperiment } from "../../runs/experiment-view.ts";
import { stepsOnly } from "../../runs/failures.ts";
import { detailedResultSchema, requireResult } from "../../runs/result-view.ts";
import { byId, byResultId, pageSchema, paging } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const stepFilter = {
  episode: z.string().optional(),
  verdict: z
    .enum(["correct", "wrong", ...failureCauses])
    .optional()
    .describe("`wrong` takes in every cause."),
};

export const resultsRouter = router({
  list: route("read", "GET", "/experiments/{id}/results", "List a run's results, with breakdowns")
    .input(byId.extend(paging))
    .output(pageSchema(detailedResultSchema))
    .query(async ({ ctx: { db }, input }) => {
      await requireExperiment(db, input.id);
      return pageOf(await listResultViews(db, { experimentId: input.id }), input);
    }),

  get: route("read", "GET", "/results/{id}", "Get a result, with breakdowns, counts and warnings")
    .input(byResultId)
    .output(detailedResultSchema)
    .query(({ ctx, input }) => requireResult(ctx.db, input.id)),

  steps: route("read", "GET", "/results/{id}/steps", "List a result's verdicts, step by step")
    .input(byResultId.extend({ ...stepFilter, ...paging }))
    .output(pageSchema(scoredStepSchema))
    .query(async ({ ctx: { store }, input }) => {
      const { board, score } = await requireResult(store.db, input.id);
      if (board.kind !== "dataset") {
        throw InputError.at("id", "is a result on a suite. List its experiment's episodes.");
      }
      const { steps } = await getJson(store.blobs, score, stepsOnly);
      const wanted = steps.filter(
        ({ episode, correct, cause }) =>
          (input.episode ?? episode) === episode &&
          [undefined, cause, correct ? "correct" : "wrong"].includes(input.verdict),
      );
      return pageOf(wanted, input);
    }),
});
