import { boardSchema } from "@tandem/core/lab";
import { listLeaderboards, listPeerResults, pageOf } from "@tandem/db";
import { z } from "zod";
import { requireResult } from "../../runs/result-view.ts";
import { byResultId, lookupText, pageSchema, paging, resultSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const entrySchema = resultSchema
  .omit({ board: true, boardKey: true, datasetName: true, headline: true, unrankedBecause: true })
  .extend({ rank: z.int() });

const leaderboardSchema = z.object({
  key: z.string(),
  board: boardSchema,
  datasetName: resultSchema.shape.datasetName,
  headline: resultSchema.shape.headline,
  entries: z.array(entrySchema).describe("Best first: each agent version's newest result."),
});

const filter = {
  dataset: lookupText.optional().describe("Only the boards of the dataset with this id."),
};

export const leaderboardsRouter = router({
  list: route("read", "GET", "/leaderboards", "List the leaderboards, with their entries")
    .input(z.strictObject({ ...filter, ...paging }))
    .output(pageSchema(leaderboardSchema))
    .query(async ({ ctx, input }) => {
      const boards = (await listLeaderboards(ctx.store.db)).filter(
        ({ board }) =>
          !input.dataset || (board.kind === "dataset" && board.dataset === input.dataset),
      );
      return pageOf(boards, input);
    }),

  peers: route("read", "GET", "/results/{id}/peers", "List the results on the same suite or split")
    .input(byResultId.extend(paging))
    .output(pageSchema(resultSchema))
    .query(async ({ ctx: { store }, input }) =>
      pageOf(await listPeerResults(store.db, await requireResult(store.db, input.id)), input),
    ),
});
