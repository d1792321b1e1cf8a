import { parseSettings } from "@tandem/core/common";
import { describeRule, type Rule, ruleSchema } from "@tandem/core/critique";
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
import { byId, moment, pageRequest, pageSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const storedRuleSchema = z.object({
  id: z.uuid(),
  rule: ruleSchema,
  description: z.string().describe("The rule in a sentence."),
  editedBy: z.string().describe("The member or token that last wrote it."),
  createdAt: moment,
});

const described = (stored: StoredRule): z.infer<typeof storedRuleSchema> => ({
  ...stored,
  description: describeRule(stored.rule),
});

/** A route's input cannot be a union, so the body is taken whole and parsed here. */
const parseRule = (body: object): Rule => parseSettings(ruleSchema, body);

export const rulesRouter = router({
  list: route("read", "GET", "/rules", "List the operating rules, oldest first")
    .input(pageRequest)
    .output(pageSchema(storedRuleSchema))
    .query(async ({ ctx, input }) =>
      pageOf((await listStoredRules(ctx.store.db)).map(described), input),
    ),

  add: route("edit rules", "POST", "/rules", "Add an operating rule")
    .input(z.looseObject({}))
    .output(storedRuleSchema)
    .mutation(async ({ ctx: { store, caller }, input }) =>
      described(await addRule(store.db, parseRule(input), caller.name)),
    ),

  replace: route("edit rules", "PUT", "/rules/{id}", "Replace an operating rule")
    .input(z.looseObject(byId.shape))
    .output(storedRuleSchema)
    .mutation(async ({ ctx: { store, caller }, input: { id, ...body } }) => {
      const stored = await replaceRule(store.db, id, parseRule(body), caller.name);
      if (!stored) throw notFound(`rule ${id}`);
      return described(stored);
    }),

  delete: route("edit rules", "DELETE", "/rules/{id}", "Delete an operating rule")
    .input(byId)
    .output(byId)
    .mutation(async ({ ctx, input }) => {
      if (!(await deleteRule(ctx.store.db, input.id))) throw notFound(`rule ${input.id}`);
      return input;
    }),
});
