import { nameSchema } from "@tandem/core/common";
import {
  createToken,
  deleteLabToken,
  deleteToken,
  listLabTokens,
  listTokens,
  memberRoles,
  pageOf,
} from "@tandem/db";
import { z } from "zod";
import { may } from "../../auth/rights.ts";
import { notFound } from "../errors.ts";
import { byId, moment, pageRequest, pageSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const tokenSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  role: z.enum(memberRoles),
  userId: z.uuid().nullable().describe("Null for the lab's own, made on the command line."),
  createdAt: moment,
  lastUsedAt: moment.nullable(),
});

export const tokensRouter = router({
  list: route(
    "manage own tokens",
    "GET",
    "/tokens",
    "List your API tokens, and as an admin the lab's",
  )
    .input(pageRequest)
    .output(pageSchema(tokenSchema))
    .query(async ({ ctx: { store, caller }, input }) => {
      const own = caller.userId ? await listTokens(store.db, caller.userId) : [];
      const labs = may(caller.role, "manage the lab's tokens") ? await listLabTokens(store.db) : [];
      return pageOf([...own, ...labs], input);
    }),

  create: route("manage own tokens", "POST", "/tokens", "Create an API token with your role")
    .input(z.strictObject({ name: nameSchema }))
    .output(z.object({ id: z.uuid(), secret: z.string().describe("Shown only this once.") }))
    .mutation(({ ctx: { store, caller }, input }) =>
      createToken(store.db, {
        name: input.name,
        role: caller.role,
        userId: caller.userId ?? undefined,
      }),
    ),

  revoke: route("manage own tokens", "DELETE", "/tokens/{id}", "Revoke an API token")
    .input(byId)
    .output(byId)
    .mutation(async ({ ctx: { store, caller }, input }) => {
      const revoked =
        (caller.userId !== null && (await deleteToken(store.db, input.id, caller.userId))) ||
        (may(caller.role, "manage the lab's tokens") && (await deleteLabToken(store.db, input.id)));
      if (!revoked) throw notFound(`token ${input.id} of yours`);
      return input;
    }),
});
