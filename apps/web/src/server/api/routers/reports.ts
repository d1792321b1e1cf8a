import { groupsReportSchema, tableReportSchema } from "@tandem/core/experiments";
import { findReport, listReportSummaries, pageOf } from "@tandem/db";
import { z } from "zod";
import { requireExperiment } from "../../runs/experiment-view.ts";
import { existing } from "../errors.ts";
import { byId, pageSchema, paging, scopeSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const place = { id: z.int(), scope: scopeSchema };
const tableSchema = tableReportSchema.extend(place);
const groupsSchema = groupsReportSchema.extend(place);

const summarySchema = z.discriminatedUnion("kind", [
  tableSchema,
  groupsSchema.omit({ grounders: true, groups: true }),
]);

export const reportsRouter = router({
  list: route("read", "GET", "/experiments/{id}/reports", "List a run's tables and GRPO groups")
    .input(byId.extend(paging))
    .output(pageSchema(summarySchema))
    .query(async ({ ctx: { db }, input }) => {
      await requireExperiment(db, input.id);
      return pageOf(await listReportSummaries(db, input.id), input);
    }),

  get: route("read", "GET", "/experiments/{id}/reports/{report}", "Get a report, with its groups")
    .input(byId.extend({ report: z.coerce.number<number>().int() }))
    .output(z.discriminatedUnion("kind", [tableSchema, groupsSchema]))
    .query(async ({ ctx: { db }, input }) => {
      return existing(
        await findReport(db, input.id, input.report),
        `report ${input.report} of experiment ${input.id}`,
      );
    }),
});
