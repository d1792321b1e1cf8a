import { listCharts, listCurveScopes, pageOf } from "@tandem/db";
import { z } from "zod";
import { requireExperiment } from "../../runs/experiment-view.ts";
import { byId, pageSchema, paging, scopeSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

// A loss that has diverged is stored as it is, and JSON has no way to write it.
const figure = z.number().nullable().catch(null);

const chartSchema = z.object({
  scope: scopeSchema,
  title: z.string(),
  axis: z.string().describe("What x counts."),
  unit: z.enum(["rate", "number"]),
  series: z.array(
    z.object({
      name: z.string(),
      points: z.array(z.object({ x: z.number(), y: figure, low: figure, high: figure })),
    }),
  ),
});

const filter = {
  scope: scopeSchema
    .refine((text) => !text.includes("\0"), "must not contain a NUL character.")
    .optional(),
};

export const curvesRouter = router({
  list: route("read", "GET", "/experiments/{id}/curves", "List a run's curves, by chart")
    .input(byId.extend({ ...filter, ...paging }))
    .output(pageSchema(chartSchema))
    .query(async ({ ctx: { store }, input }) => {
      await requireExperiment(store.db, input.id);
      return pageOf(await listCharts(store.db, input.id, input.scope), input);
    }),

  scopes: route("read", "GET", "/experiments/{id}/curves/scopes", "List the scopes with curves")
    .input(byId.extend(paging))
    .output(pageSchema(scopeSchema))
    .query(async ({ ctx: { store }, input }) => {
      await requireExperiment(store.db, input.id);
      return pageOf(await listCurveScopes(store.db, input.id), input);
    }),
});
