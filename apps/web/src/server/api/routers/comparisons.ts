import { InputError } from "@tandem/core/common";
import {
  compareItems,
  differenceOn,
  metricSchema,
  pairedDifference,
  rateOf,
  successRateOf,
} from "@tandem/core/scoring";
import { findPlayedItems, pageOf, type Store } from "@tandem/db";
import { z } from "zod";
import { MOST_COMPARED } from "#features/compare/address.ts";
import { requireExperiment } from "../../runs/experiment-view.ts";
import { itemKeySchema } from "../../runs/failures.ts";
import { boardDifferences, itemChoice, loadPair, unsharedSchema } from "../../runs/pairing.ts";
import { requireResult } from "../../runs/result-view.ts";
import { compareRuns, runComparisonSchema } from "../../runs/run-comparison.ts";
import { byId, lookupText, pageSchema, paging, resultSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const pairSchema = z.strictObject({
  after: lookupText.describe("A result's id."),
  before: lookupText.describe("The id of the result to subtract."),
  items: itemChoice,
});

const resample = z
  .enum(["clusters", "within-tasks"])
  .default("clusters")
  .describe("Whole episodes or tasks; or on a suite, the seeds within each task.");

const comparisonSchema = z.object({
  after: resultSchema,
  before: resultSchema,
  difference: metricSchema.describe("Of the headline metric, with its paired 95% interval."),
  paired: z
    .object({ after: metricSchema, before: metricSchema })
    .nullable()
    .describe("Each one's headline on the shared items. Null when none is left out."),
  unshared: unsharedSchema,
  counts: z.object({ improved: z.int(), regressed: z.int(), unchanged: z.int() }),
  boardsDifferIn: z.array(z.string()).describe("What keeps the two off one leaderboard."),
});

const episodeId = z.string().optional().describe("On a suite, the episode's id.");

const flipSchema = itemKeySchema.extend({
  instruction: z.string().optional().describe("On a suite."),
  after: episodeId,
  before: episodeId,
});

const runIds = z
  .string()
  .refine(
    (ids) => ids.split(",").every((id) => byId.safeParse({ id }).success),
    "must be experiments' ids, with commas between them.",
  )
  .refine((ids) => ids.split(",").length <= MOST_COMPARED, `holds over ${MOST_COMPARED} ids.`)
  .describe("Experiments' ids, with commas between them. The first is the baseline.");

async function pairOf(store: Store, ids: z.infer<typeof pairSchema>): ReturnType<typeof loadPair> {
  const after = await requireResult(store.db, ids.after);
  return loadPair(store, after, await requireResult(store.db, ids.before), ids.items);
}

export const comparisonsRouter = router({
  get: route("read", "GET", "/comparisons", "Compare two results on the same items")
    .input(pairSchema.extend({ resample }))
    .output(comparisonSchema)
    .query(async ({ ctx, input }) => {
      const { after, before, unshared } = await pairOf(ctx.store, input);
      if (input.resample === "within-tasks" && after.board.kind !== "suite") {
        throw InputError.at("resample", "only results on a suite have tasks and seeds.");
      }
      const headlineOf = after.board.kind === "suite" ? successRateOf : rateOf;
      return {
        after,
        before,
        difference:
          input.resample === "clusters"
            ? differenceOn(after.board, after.paired, before.paired)
            : pairedDifference(after.paired, before.paired, { resample: input.resample }),
        paired:
          unshared.after + unshared.before > 0
            ? { after: headlineOf(after.paired), before: headlineOf(before.paired) }
            : null,
        unshared,
        counts: compareItems(after.paired, before.paired).counts,
        boardsDifferIn: boardDifferences(after.board, before.board),
      };
    }),

  items: route("read", "GET", "/comparisons/items", "List the items that improved or regressed")
    .input(pairSchema.extend({ change: z.enum(["improved", "regressed"]), ...paging }))
    .output(pageSchema(flipSchema))
    .query(async ({ ctx: { store, db }, input }) => {
      const { after, before } = await pairOf(store, input);
      const page = pageOf(compareItems(after.paired, before.paired)[input.change], input);
      const [later, earlier] = await Promise.all([
        findPlayedItems(db, after, after.items),
        findPlayedItems(db, before, before.items),
      ]);
      const items = page.items.map((item) => ({
        ...item,
        instruction: (later(item) ?? earlier(item))?.instruction,
        after: later(item)?.id,
        before: earlier(item)?.id,
      }));
      return { ...page, items };
    }),

  runs: route("read", "GET", "/comparisons/runs", "Compare runs: results, settings and curves")
    .input(z.strictObject({ ids: runIds, items: itemChoice }))
    .output(runComparisonSchema)
    .query(async ({ ctx: { store }, input }) => {
      const runs = input.ids.split(",").map((id) => requireExperiment(store.db, id));
      return compareRuns(store, await Promise.all(runs), input.items);
    }),
});
