import { InputError, nameSchema } from "@tandem/core/common";
import {
  createToken,
  deleteToken,
  inDays,
  listTokens,
  pageOf,
  type TokenOwner,
  tokenScopes,
} from "@tandem/db";
import { z } from "zod";
import type { Caller } from "../../auth/caller.ts";
import { may } from "../../auth/rights.ts";
import { notFound } from "../errors.ts";
import { byId, moment, pageRequest, pageSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const USUAL_DAYS = 90;

export const tokenScopeSchema = z
  .enum(tokenScopes)
  .describe("`read` only reads, `write` does a member's work, and `full` all that its owner may.");

const tokenSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  scope: tokenScopeSchema,
  userId: z.uuid().nullable().describe("Null for the lab's own, made on the command line."),
  owner: z.string().nullable().describe("That member's name."),
  createdAt: moment,
  expiresAt: moment.nullable(),
  lastUsedAt: moment.nullable(),
});

const newToken = z.strictObject({
  name: nameSchema,
  scope: tokenScopeSchema.default("write"),
  expiresAt: z.iso
    .datetime({ offset: true, error: "must be a time such as 2030-01-31T12:00:00Z, or null" })
    .nullable()
    .optional()
    .describe(`Null for never. By default in ${USUAL_DAYS} days.`),
});

function whose({ role, userId }: Caller): TokenOwner {
  return userId === null || may(role, "manage the lab's tokens") ? "anyone" : { userId };
}

/** A token that makes another cannot give it a longer life than its own. */
function expiryOf(asked: string | null | undefined, { token }: Caller): Date | null {
  const latest = token?.expiresAt;
  if (asked === undefined) {
    const usual = inDays(USUAL_DAYS);
    return latest && latest < usual ? latest : usual;
  }
  const expiry = asked === null ? null : new Date(asked);
  if (expiry && (expiry <= new Date() || expiry.getUTCFullYear() > 9999)) {
    throw InputError.at("expiresAt", "must be in the future, and before the year 10000.");
  }
  if (latest && (!expiry || expiry > latest)) {
    const message = `must not be after ${latest.toISOString()}, when the token that asks expires.`;
    throw InputError.at("expiresAt", message);
  }
  return expiry;
}

export const tokensRouter = router({
  list: route("manage own tokens", "GET", "/tokens", "List your API tokens, or as an admin all")
    .input(pageRequest)
    .output(pageSchema(tokenSchema))
    .query(async ({ ctx: { db, caller }, input }) =>
      pageOf(await listTokens(db, whose(caller)), input),
    ),

  create: route("manage own tokens", "POST", "/tokens", "Create an API token")
    .input(newToken)
    .output(
      tokenSchema
        .pick({ id: true, scope: true, expiresAt: true })
        .extend({ secret: z.string().describe("Shown only this once.") }),
    )
    .mutation(async ({ ctx: { db, caller }, input }) => {
      const expiresAt = expiryOf(input.expiresAt, caller);
      const token = { ...input, expiresAt, userId: caller.userId, madeWith: caller.token?.id };
      return { ...token, ...(await createToken(db, token)) };
    }),

  revoke: route("manage own tokens", "DELETE", "/tokens/{id}", "Revoke an API token")
    .input(byId)
    .output(byId)
    .mutation(async ({ ctx: { db, caller }, input }) => {
      const revoked = await deleteToken(db, input.id, whose(caller));
      if (!revoked) throw notFound(`token ${input.id} of yours`);
      return input;
    }),
});
