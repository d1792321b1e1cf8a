import { deleteDemonstration, gatherDemonstrations, listDemonstrations, pageOf } from "@tandem/db";
import { z } from "zod";
import { notFound } from "../errors.ts";
import { byId, moment, pageSchema, paging } from "../schemas.ts";
import { route, router } from "../trpc.ts";
import { bySite, siteOf } from "./sites.ts";

const demonstrationSchema = z.object({
  id: z.uuid().describe("Also its episode's, in a dataset."),
  job: z.string(),
  instruction: z.string(),
  startUrl: z.string(),
  steps: z.int().describe("With the `finish` that ends it."),
  recordedBy: z.string(),
  createdAt: moment,
});

export const demonstrationsRouter = router({
  list: route("read", "GET", "/sites/{id}/demonstrations", "List what was recorded on a site")
    .input(bySite.extend(paging))
    .output(pageSchema(demonstrationSchema))
    .query(async ({ ctx: { db }, input }) => {
      const all = await listDemonstrations(db, await siteOf(db, input.id));
      return pageOf(
        all.map((each) => ({ ...each, steps: each.shard.steps })),
        input,
      );
    }),

  gather: route(
    "record demonstrations",
    "POST",
    "/sites/{id}/dataset",
    "Make a dataset of a site's demonstrations",
  )
    .input(bySite)
    .output(z.object({ id: z.string(), name: z.string() }))
    .mutation(async ({ ctx: { db }, input }) =>
      gatherDemonstrations(db, await siteOf(db, input.id)),
    ),

  delete: route("record demonstrations", "DELETE", "/demonstrations/{id}", "Delete a demonstration")
    .input(byId)
    .output(byId)
    .mutation(async ({ ctx: { db }, input }) => {
      if (!(await deleteDemonstration(db, input.id))) throw notFound(`demonstration ${input.id}`);
      return input;
    }),
});
