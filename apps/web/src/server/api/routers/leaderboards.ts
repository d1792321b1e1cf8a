import { figureSchema } from "@tandem/core/scoring";
import { addFigure, listLeaderboards, listPeerResults, pageOf, removeFigure } from "@tandem/db";
import { z } from "zod";
import { requireLeaderboard } from "../../leaderboards/find.ts";
import { leaderboardSchema, storedFigureSchema } from "../../leaderboards/schemas.ts";
import { requireResult } from "../../runs/result-view.ts";
import { notFound } from "../errors.ts";
import { byResultId, lookupText, pageSchema, paging, resultSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const filter = {
  dataset: lookupText.optional().describe("Only the boards of the dataset with this id."),
  top: z.coerce.number<number>().int().min(1).optional().describe("Only each board's best."),
};

const byKey = z.strictObject({ key: lookupText });
const byFigureId = z.strictObject({ id: lookupText });

export const leaderboardsRouter = router({
  list: route("read", "GET", "/leaderboards", "List the leaderboards, with their entries")
    .input(z.strictObject({ ...filter, ...paging }))
    .output(pageSchema(leaderboardSchema))
    .query(({ ctx, input }) => listLeaderboards(ctx.store, input)),

  get: route("read", "GET", "/leaderboards/{key}", "Get a leaderboard, with all its entries")
    .input(byKey)
    .output(leaderboardSchema)
    .query(({ ctx, input }) => requireLeaderboard(ctx.store, input.key)),

  addFigure: route(
    "manage leaderboards",
    "POST",
    "/leaderboards/{key}/figures",
    "Set a published figure beside a leaderboard",
  )
    .input(byKey.extend(figureSchema.shape))
    .output(storedFigureSchema)
    .mutation(async ({ ctx: { store }, input: { key, ...figure } }) => {
      await requireLeaderboard(store, key);
      return addFigure(store.db, key, figure);
    }),

  removeFigure: route("manage leaderboards", "DELETE", "/figures/{id}", "Remove a published figure")
    .input(byFigureId)
    .output(byFigureId)
    .mutation(async ({ ctx, input }) => {
      if (!(await removeFigure(ctx.db, input.id))) throw notFound(`figure ${input.id}`);
      return input;
    }),

  peers: route("read", "GET", "/results/{id}/peers", "List the results on the same suite or split")
    .input(byResultId.extend(paging))
    .output(pageSchema(resultSchema))
    .query(async ({ ctx: { db }, input }) =>
      pageOf(await listPeerResults(db, await requireResult(db, input.id)), input),
    ),
});
