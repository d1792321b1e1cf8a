import { breakdownsSchema, scoreSchema } from "@tandem/core/scoring";
import { getJson, listResultViews, pageOf } from "@tandem/db";
import { requireExperiment } from "../../runs/experiment-view.ts";
import { byId, pageSchema, paging, resultSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const breakdownsOnly = scoreSchema.pick({ breakdowns: true });

export const resultsRouter = router({
  list: route("read", "GET", "/experiments/{id}/results", "List a run's results, with breakdowns")
    .input(byId.extend(paging))
    .output(pageSchema(resultSchema.extend({ breakdowns: breakdownsSchema })))
    .query(async ({ ctx: { store }, input }) => {
      await requireExperiment(store.db, input.id);
      const page = pageOf(await listResultViews(store.db, { experimentId: input.id }), input);
      const items = page.items.map(async (result) => ({
        ...result,
        ...(await getJson(store.blobs, result.score, breakdownsOnly)),
      }));
      return { ...page, items: await Promise.all(items) };
    }),
});
