import { listDatasetNames, pageOf } from "@tandem/db";
import { z } from "zod";
import { pageRequest, pageSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

export const datasetsRouter = router({
  list: route("read", "GET", "/datasets", "List the named datasets")
    .input(pageRequest)
    .output(pageSchema(z.object({ name: z.string() })))
    .query(async ({ ctx, input }) => {
      const datasets = (await listDatasetNames(ctx.store.db)).map((name) => ({ name }));
      return pageOf(datasets, input);
    }),
});
