import { InputError } from "@tandem/core/common";
import type { Board } from "@tandem/core/lab";
import {
  compareItems,
  type Item,
  itemSchema,
  metricSchema,
  pairedDifference,
  scoreSchema,
} from "@tandem/core/scoring";
import { getJson, pageOf, type ResultView, type Store } from "@tandem/db";
import { z } from "zod";
import { requireResult } from "../../runs/result-view.ts";
import { lookupText, pageSchema, paging, resultSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const pairSchema = z.strictObject({
  after: lookupText.describe("A result's id."),
  before: lookupText.describe("The id of the result to subtract."),
});

const resample = z
  .enum(["clusters", "within-tasks"])
  .default("clusters")
  .describe("Whole episodes or tasks; or on a suite, the seeds within each task.");

const comparisonSchema = z.object({
  after: resultSchema,
  before: resultSchema,
  difference: metricSchema.describe("Of the headline metric, with its paired 95% interval."),
  counts: z.object({ improved: z.int(), regressed: z.int(), unchanged: z.int() }),
  boardsDifferIn: z.array(z.string()).describe("What keeps the two off one leaderboard."),
});

const itemsOnly = scoreSchema.pick({ items: true });

type Side = ResultView & { items: Item[] };

const datasetOf = (board: Board): string | null =>
  board.kind === "dataset" ? board.dataset : null;

async function loadPair(
  { db, blobs }: Store,
  ids: z.infer<typeof pairSchema>,
): Promise<{ after: Side; before: Side }> {
  async function load(id: string): Promise<Side> {
    const result = await requireResult(db, id);
    return { ...result, ...(await getJson(blobs, result.score, itemsOnly)) };
  }
  const [after, before] = await Promise.all([load(ids.after), load(ids.before)]);
  // Steps of two datasets may share their ids and nothing else.
  if (datasetOf(after.board) !== datasetOf(before.board)) {
    throw InputError.at("before", "the two results are not on the same dataset.");
  }
  return { after, before };
}

export const comparisonsRouter = router({
  get: route("read", "GET", "/comparisons", "Compare two results on the same items")
    .input(pairSchema.extend({ resample }))
    .output(comparisonSchema)
    .query(async ({ ctx, input }) => {
      const { after, before } = await loadPair(ctx.store, input);
      if (input.resample === "within-tasks" && after.board.kind !== "suite") {
        throw InputError.at("resample", "only results on a suite have tasks and seeds.");
      }
      const other = new Map(Object.entries(before.board));
      return {
        after,
        before,
        difference: pairedDifference(after.items, before.items, input),
        counts: compareItems(after.items, before.items).counts,
        boardsDifferIn: Object.entries(after.board)
          .filter(([field, value]) => other.get(field) !== value)
          .map(([field]) => field),
      };
    }),

  items: route("read", "GET", "/comparisons/items", "List the items that improved or regressed")
    .input(pairSchema.extend({ change: z.enum(["improved", "regressed"]), ...paging }))
    .output(pageSchema(itemSchema.pick({ cluster: true, id: true })))
    .query(async ({ ctx, input }) => {
      const { after, before } = await loadPair(ctx.store, input);
      return pageOf(compareItems(after.items, before.items)[input.change], input);
    }),
});
