import {
  groupsReportSchema,
  mapReportSchema,
  rolloutsReportSchema,
  tableReportSchema,
} from "@tandem/core/experiments";
import { shownGroupSchema } from "@tandem/core/learning";
import { findReport, getJson, listReportSummaries, pageOf } from "@tandem/db";
import { z } from "zod";
import { requireExperiment } from "../../runs/experiment-view.ts";
import { existing } from "../errors.ts";
import { byId, pageSchema, paging, scopeSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const place = { id: z.int(), scope: scopeSchema };
const tableSchema = tableReportSchema.extend(place);
const groupsSchema = groupsReportSchema.extend(place);
const rolloutsSchema = rolloutsReportSchema.extend(place);
const mapSchema = mapReportSchema.extend(place);
const position = z.coerce.number<number>().int();

const summarySchema = z.discriminatedUnion("kind", [
  tableSchema,
  groupsSchema.omit({ grounders: true, groups: true }),
  rolloutsSchema.omit({ groups: true }),
  mapSchema.pick({ kind: true, title: true, id: true, scope: true }),
]);

export const reportsRouter = router({
  list: route(
    "read",
    "GET",
    "/experiments/{id}/reports",
    "List a run's tables, GRPO groups and map",
  )
    .input(byId.extend(paging))
    .output(pageSchema(summarySchema))
    .query(async ({ ctx: { db }, input }) => {
      await requireExperiment(db, input.id);
      return pageOf(await listReportSummaries(db, input.id), input);
    }),

  get: route("read", "GET", "/experiments/{id}/reports/{report}", "Get a report, with its groups")
    .input(byId.extend({ report: position }))
    .output(z.discriminatedUnion("kind", [tableSchema, groupsSchema, rolloutsSchema, mapSchema]))
    .query(async ({ ctx: { db }, input }) => {
      return existing(
        await findReport(db, input.id, input.report),
        `report ${input.report} of experiment ${input.id}`,
      );
    }),

  group: route(
    "read",
    "GET",
    "/experiments/{id}/reports/{report}/groups/{group}",
    "Get a group of episodes, with their advantages",
  )
    .input(
      byId.extend({
        report: position,
        group: position.describe("Its place in a report of the kind `rollouts`, from 1."),
      }),
    )
    .output(shownGroupSchema)
    .query(async ({ ctx: { db, store }, input }) => {
      const report = await findReport(db, input.id, input.report);
      const { blob } = existing(
        report?.kind === "rollouts" ? report.groups[input.group - 1] : undefined,
        `group ${input.group} in report ${input.report} of experiment ${input.id}`,
      );
      return getJson(store.blobs, blob, shownGroupSchema);
    }),
});
