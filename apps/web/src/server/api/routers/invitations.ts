import { nameSchema } from "@tandem/core/common";
import {
  createInvitation,
  deleteInvitation,
  inDays,
  listInvitations,
  memberRoles,
  pageOf,
} from "@tandem/db";
import { z } from "zod";
import { notFound } from "../errors.ts";
import { byId, moment, pageRequest, pageSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const invitationSchema = z.object({
  id: z.uuid(),
  role: z.enum(memberRoles),
  note: z.string().nullable(),
  createdAt: moment,
  expiresAt: moment.nullable().describe("Null for the first admin's link."),
});

const newInvitation = z.strictObject({
  role: z.enum(memberRoles).default("member"),
  note: nameSchema.optional().describe("Whom it is for. Only admins see it."),
  days: z.int().min(1).max(90).default(7).describe("How long the link works."),
});

export const invitationsRouter = router({
  list: route("manage members", "GET", "/invitations", "List the invitations that still work")
    .input(pageRequest)
    .output(pageSchema(invitationSchema))
    .query(async ({ ctx: { db }, input }) => pageOf(await listInvitations(db), input)),

  create: route("manage members", "POST", "/invitations", "Create a link that makes one account")
    .input(newInvitation)
    .output(invitationSchema.extend({ url: z.string().describe("Shown only this once.") }))
    .mutation(async ({ ctx: { db, caller, origin }, input: { days, ...invited } }) => {
      const { secret, ...invitation } = await createInvitation(db, {
        ...invited,
        createdBy: caller.userId,
        madeWith: caller.token?.id,
        expiresAt: inDays(days),
      });
      return { ...invitation, url: `${origin}/join/${secret}` };
    }),

  revoke: route("manage members", "DELETE", "/invitations/{id}", "Revoke an invitation")
    .input(byId)
    .output(byId)
    .mutation(async ({ ctx: { db }, input }) => {
      if (!(await deleteInvitation(db, input.id))) throw notFound(`invitation ${input.id}`);
      return input;
    }),
});
