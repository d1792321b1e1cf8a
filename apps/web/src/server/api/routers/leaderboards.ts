import { boardSchema } from "@tandem/core/lab";
import { listLeaderboards, pageOf } from "@tandem/db";
import { z } from "zod";
import { pageRequest, pageSchema, resultSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const entrySchema = resultSchema
  .omit({ board: true, boardKey: true, headline: true, unrankedBecause: true })
  .extend({ rank: z.int() });

const leaderboardSchema = z.object({
  key: z.string(),
  board: boardSchema,
  headline: resultSchema.shape.headline,
  entries: z.array(entrySchema).describe("Best first: each agent version's newest result."),
});

export const leaderboardsRouter = router({
  list: route("read", "GET", "/leaderboards", "List the leaderboards, with their entries")
    .input(pageRequest)
    .output(pageSchema(leaderboardSchema))
    .query(async ({ ctx, input }) => pageOf(await listLeaderboards(ctx.store.db), input)),
});
