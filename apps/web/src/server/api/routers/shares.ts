import { InputError } from "@tandem/core/common";
import {
  createShare,
  deleteShare,
  describeShare,
  findLeaderboard,
  listShares,
  pageOf,
  type Share,
} from "@tandem/db";
import { z } from "zod";
import { requireSharedBoard } from "../../leaderboards/find.ts";
import { linkedBoardSchema } from "../../leaderboards/schemas.ts";
import { existing, notFound } from "../errors.ts";
import { byId, lookupText, moment, pageSchema, paging, resultSchema } from "../schemas.ts";
import { openRoute, route, router } from "../trpc.ts";

const shareSchema = resultSchema.pick({ boardKey: true, board: true, datasetName: true }).extend({
  id: z.uuid(),
  url: z.string().describe("Shows the board to anyone, until it is revoked."),
  description: z.string(),
  createdBy: z.string(),
  createdAt: moment,
});

const board = lookupText.describe("A leaderboard's key.");
const description = z.string().trim().max(2000).describe("What its readers see above the board.");

function withUrl(share: Share, origin: string): z.infer<typeof shareSchema> {
  return { ...share, url: `${origin}/shared/${share.secret}` };
}

export const sharesRouter = router({
  create: route("manage leaderboards", "POST", "/shares", "Make a link to a leaderboard")
    .input(z.strictObject({ board, description: description.optional() }))
    .output(shareSchema)
    .mutation(async ({ ctx: { store, caller, origin }, input }) => {
      const leaderboard = await findLeaderboard(store, input.board);
      if (!leaderboard) throw InputError.at("board", "is not the key of a leaderboard.");
      return withUrl(
        await createShare(store.db, leaderboard, caller.name, input.description),
        origin,
      );
    }),

  list: route("manage leaderboards", "GET", "/shares", "List the links to leaderboards")
    .input(z.strictObject({ board: board.optional(), ...paging }))
    .output(pageSchema(shareSchema))
    .query(async ({ ctx: { db, origin }, input }) => {
      const shares = await listShares(db, input.board);
      return pageOf(
        shares.map((share) => withUrl(share, origin)),
        input,
      );
    }),

  describe: route("manage leaderboards", "PATCH", "/shares/{id}", "Change a link's description")
    .input(byId.extend({ description }))
    .output(shareSchema)
    .mutation(async ({ ctx: { db, origin }, input: { id, description: text } }) =>
      withUrl(existing(await describeShare(db, id, text), `link ${id}`), origin),
    ),

  revoke: route("manage leaderboards", "DELETE", "/shares/{id}", "Revoke a link to a leaderboard")
    .input(byId)
    .output(byId)
    .mutation(async ({ ctx, input }) => {
      if (!(await deleteShare(ctx.db, input.id))) throw notFound(`link ${input.id}`);
      return input;
    }),

  open: openRoute("/shared/{secret}", "Get the leaderboard that a link shares")
    .input(z.strictObject({ secret: z.string().describe("The last part of the link.") }))
    .output(linkedBoardSchema)
    .query(({ ctx, input }) => requireSharedBoard(ctx.store, input.secret)),
});
