import {
  changeRole,
  createPasswordReset,
  findUser,
  listMembers,
  type MemberChange,
  memberRoles,
  pageOf,
  removeMember,
  type User,
} from "@tandem/db";
import { z } from "zod";
import { conflict, notFound } from "../errors.ts";
import { byId, moment, pageRequest, pageSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";
import { tokenScopeSchema } from "./tokens.ts";

const role = z.enum(memberRoles);

const memberSchema = z.object({
  id: z.uuid(),
  name: z.string(),
  email: z.string(),
  role,
  createdAt: moment,
});

const callerSchema = z.object({
  name: z.string().describe("The member's, or the token's."),
  role: role.describe("With a token, the lesser of its owner's role and what its scope allows."),
  userId: z.uuid().nullable(),
  token: z.object({ scope: tokenScopeSchema, expiresAt: moment.nullable() }).optional(),
});

function changed(id: string, change: MemberChange): User {
  if (!change) throw notFound(`member ${id}`);
  if (change !== "last admin") return change;
  throw conflict("This is the lab's only admin. Make someone else an admin first.");
}

export const membersRouter = router({
  me: route("read", "GET", "/me", "See who the lab takes you for")
    .input(z.strictObject({}).prefault({}))
    .output(callerSchema)
    .query(({ ctx }) => ctx.caller),

  list: route("manage members", "GET", "/members", "List the members")
    .input(pageRequest)
    .output(pageSchema(memberSchema))
    .query(async ({ ctx: { db }, input }) => pageOf(await listMembers(db), input)),

  changeRole: route("manage members", "PUT", "/members/{id}", "Change a member's role")
    .input(byId.extend({ role }))
    .output(memberSchema)
    .mutation(async ({ ctx: { db }, input: { id, role } }) =>
      changed(id, await changeRole(db, id, role)),
    ),

  remove: route(
    "manage members",
    "DELETE",
    "/members/{id}",
    "Remove a member, with their sessions and tokens",
  )
    .input(byId)
    .output(memberSchema)
    .mutation(async ({ ctx: { db }, input: { id } }) => changed(id, await removeMember(db, id))),

  resetPassword: route(
    "manage members",
    "POST",
    "/members/{id}/password-reset",
    "Create a link at which a member sets a new password",
  )
    .input(byId)
    .output(z.object({ url: z.string().describe("Shown only this once."), expiresAt: moment }))
    .mutation(async ({ ctx: { db, caller, origin }, input: { id } }) => {
      if (!(await findUser(db, id))) throw notFound(`member ${id}`);
      const { secret, expiresAt } = await createPasswordReset(
        db,
        id,
        caller.userId,
        caller.token?.id,
      );
      return { url: `${origin}/reset/${secret}`, expiresAt };
    }),
});
