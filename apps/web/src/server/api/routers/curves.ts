import { chartMeanings } from "@tandem/core/experiments";
import { listCharts, listCurveScopes, pageOf } from "@tandem/db";
import { chartSchema } from "../../runs/chart.ts";
import { requireExperiment } from "../../runs/experiment-view.ts";
import { byId, pageSchema, paging, scopeSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const filter = {
  scope: scopeSchema
    .refine((text) => !text.includes("\0"), "must not contain a NUL character.")
    .optional(),
};

export const curvesRouter = router({
  list: route("read", "GET", "/experiments/{id}/curves", "List a run's curves, by chart")
    .input(byId.extend({ ...filter, ...paging }))
    .output(pageSchema(chartSchema))
    .query(async ({ ctx: { db }, input }) => {
      await requireExperiment(db, input.id);
      const charts = await listCharts(db, input.id, input.scope);
      return pageOf(
        charts.map((chart) => ({ ...chart, meaning: chartMeanings.get(chart.title) })),
        input,
      );
    }),

  scopes: route("read", "GET", "/experiments/{id}/curves/scopes", "List the scopes with curves")
    .input(byId.extend(paging))
    .output(pageSchema(scopeSchema))
    .query(async ({ ctx: { db }, input }) => {
      await requireExperiment(db, input.id);
      return pageOf(await listCurveScopes(db, input.id), input);
    }),
});
