import { compareNames, groupBy } from "@tandem/core/common";
import { causes } from "@tandem/core/scoring";
import { pageOf, type Sort } from "@tandem/db";
import { z } from "zod";
import { withDetails } from "../../runs/failure-details.ts";
import { type Failure, failureSchema, failureSortKeys, failuresOf } from "../../runs/failures.ts";
import { requireResult } from "../../runs/result-view.ts";
import { byResultId, pageSchema, paging, sortSetting } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const MOST_CLUSTERS = 3;

const summarySchema = z.object({
  total: z.int().describe("The result's episodes when live, and its steps when offline."),
  failed: z.int(),
  causes: z
    .array(
      z.object({
        cause: z.enum(causes),
        count: z.int(),
        clusters: z
          .array(z.object({ name: z.string(), count: z.int() }))
          .describe("The tasks, or recorded episodes, that have the most of them."),
      }),
    )
    .describe("The most common first."),
});

const filter = {
  cause: z.enum(causes).optional(),
  cluster: z.string().optional().describe("A task, or a recorded episode."),
};

/** The largest first. */
function groupsOf<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): [Key, Item[]][] {
  return [...groupBy(items, keyOf)].sort(([, a], [, b]) => b.length - a.length);
}

function sorted(failures: Failure[], sort?: Sort<(typeof failureSortKeys)[number]>): Failure[] {
  const key = failureSortKeys.find((each) => sort?.endsWith(each));
  if (!key) return failures;
  const sign = sort === key ? 1 : -1;
  return failures.toSorted((a, b) => sign * compareNames(a[key], b[key]));
}

export const failuresRouter = router({
  summary: route("read", "GET", "/results/{id}/failures", "Count a result's failures by cause")
    .input(byResultId)
    .output(summarySchema)
    .query(async ({ ctx: { store }, input }) => {
      const { total, failures } = await failuresOf(store, await requireResult(store.db, input.id));
      return {
        total,
        failed: failures.length,
        causes: groupsOf(failures, ({ cause }) => cause).map(([cause, group]) => ({
          cause,
          count: group.length,
          clusters: groupsOf(group, ({ cluster }) => cluster)
            .slice(0, MOST_CLUSTERS)
            .map(([name, { length }]) => ({ name, count: length })),
        })),
      };
    }),

  items: route("read", "GET", "/results/{id}/failures/items", "List a result's failures")
    .input(byResultId.extend({ ...filter, sort: sortSetting(failureSortKeys), ...paging }))
    .output(pageSchema(failureSchema))
    .query(async ({ ctx: { store }, input }) => {
      const result = await requireResult(store.db, input.id);
      const { failures } = await failuresOf(store, result);
      const wanted = failures.filter(
        ({ cause, cluster }) =>
          (input.cause ?? cause) === cause && (input.cluster ?? cluster) === cluster,
      );
      const page = pageOf(sorted(wanted, input.sort), input);
      return { ...page, items: await withDetails(store, result, page.items) };
    }),
});
