import { describeRule, type Rule, ruleSchema } from "@tandem/core/agents";
import { parseSettings } from "@tandem/core/common";
import {
  addRule,
  deleteRule,
  listStoredRules,
  pageOf,
  replaceRule,
  type StoredRule,
} from "@tandem/db";
import { z } from "zod";
import { notFound } from "../errors.ts";
import { byId, moment, pageRequest, pageSchema, seenRevision } from "../schemas.ts";
import { route, router } from "../trpc.ts";

export const storedRuleSchema = z.object({
  id: z.uuid(),
  rule: ruleSchema,
  description: z.string().describe("The rule in a sentence."),
  editedBy: z.string().describe("The member or token that last wrote it."),
  revision: z.int(),
  createdAt: moment,
});

export const described = (stored: StoredRule): z.infer<typeof storedRuleSchema> => ({
  ...stored,
  description: describeRule(stored.rule),
});

/** A route's input cannot be a union, so the body is taken whole and parsed here. */
const parseRule = (body: object): Rule => parseSettings(ruleSchema, body);

export const rulesRouter = router({
  list: route("read", "GET", "/rules", "List the operating rules, oldest first")
    .input(pageRequest)
    .output(pageSchema(storedRuleSchema))
    .query(async ({ ctx, input }) => pageOf((await listStoredRules(ctx.db)).map(described), input)),

  add: route("edit rules", "POST", "/rules", "Add an operating rule")
    .input(z.looseObject({}))
    .output(storedRuleSchema)
    .mutation(async ({ ctx: { db, caller }, input }) =>
      described(await addRule(db, parseRule(input), caller)),
    ),

  replace: route("edit rules", "PUT", "/rules/{id}", "Replace an operating rule")
    .input(z.looseObject({ ...byId.shape, revision: seenRevision }))
    .output(storedRuleSchema)
    .mutation(async ({ ctx: { db, caller }, input: { id, revision, ...body } }) => {
      const stored = await replaceRule(db, id, parseRule(body), { author: caller, revision });
      if (!stored) throw notFound(`rule ${id}`);
      return described(stored);
    }),

  delete: route("edit rules", "DELETE", "/rules/{id}", "Delete an operating rule")
    .input(
      byId.extend({
        revision: z.coerce
          .number<number>()
          .int()
          .optional()
          .describe("The revision that you have read."),
      }),
    )
    .output(byId)
    .mutation(async ({ ctx: { db, caller }, input: { id, revision } }) => {
      if (!(await deleteRule(db, id, { author: caller, revision }))) throw notFound(`rule ${id}`);
      return { id };
    }),
});
