import { describeRule, ruleSchema } from "@tandem/core/agents";
import { covers, ruleEvidenceSchema } from "@tandem/core/learning";
import {
  acceptSuggestion,
  dismissSuggestion,
  listDismissals,
  pageOf,
  restoreSuggestion,
  type Store,
  standingRules,
} from "@tandem/db";
import { z } from "zod";
import { type IdentifiedSuggestion, minedRules } from "../../rules/mined-rules.ts";
import { existing } from "../errors.ts";
import { lookupText, pageSchema, paging } from "../schemas.ts";
import { route, router } from "../trpc.ts";
import { described, storedRuleSchema } from "./rules.ts";

const bySuggestion = z.strictObject({ id: lookupText });

const suggestionSchema = z.object({
  id: z.string().describe("The same for as long as the rule is."),
  rule: ruleSchema,
  description: storedRuleSchema.shape.description,
  evidence: ruleEvidenceSchema,
  dismissedBy: z.string().nullable().describe("Null unless it was dismissed."),
});

async function requireSuggestion(store: Store, id: string): Promise<IdentifiedSuggestion> {
  return existing(
    (await minedRules(store)).find((each) => each.id === id),
    `suggestion ${id}: the lab's episodes may no longer support it`,
  );
}

export const ruleSuggestionsRouter = router({
  list: route(
    "read",
    "GET",
    "/rule-suggestions",
    "List the rules that episodes support and the team lacks, those that most failures broke first",
  )
    .input(
      z
        .strictObject({
          dismissed: z
            .enum(["true", "false"])
            .optional()
            .describe("`true` lists the dismissed ones alone."),
          ...paging,
        })
        .prefault({}),
    )
    .output(pageSchema(suggestionSchema))
    .query(async ({ ctx: { store, db }, input }) => {
      const mined = await minedRules(store);
      const [rules, dismissals] = await Promise.all([standingRules(db), listDismissals(db)]);
      const listed = mined
        .filter((each) => !rules.some((rule) => covers(rule, each)))
        .filter(({ id }) => dismissals.has(id) === (input.dismissed === "true"))
        .map((each) => ({
          ...each,
          description: describeRule(each.rule),
          dismissedBy: dismissals.get(each.id) ?? null,
        }));
      return pageOf(listed, input);
    }),

  accept: route(
    "edit rules",
    "POST",
    "/rule-suggestions/{id}/accept",
    "Add a suggested rule, or get the team's rule that already covers it",
  )
    .input(bySuggestion)
    .output(storedRuleSchema)
    .mutation(async ({ ctx: { store, db, caller }, input: { id } }) =>
      described(await acceptSuggestion(db, await requireSuggestion(store, id), caller)),
    ),

  dismiss: route("edit rules", "POST", "/rule-suggestions/{id}/dismiss", "Stop offering a rule")
    .input(bySuggestion)
    .output(bySuggestion)
    .mutation(async ({ ctx: { store, db, caller }, input: { id } }) => {
      await requireSuggestion(store, id);
      await dismissSuggestion(db, id, caller);
      return { id };
    }),

  restore: route(
    "edit rules",
    "POST",
    "/rule-suggestions/{id}/restore",
    "Offer a dismissed rule again",
  )
    .input(bySuggestion)
    .output(bySuggestion)
    .mutation(async ({ ctx: { store, db }, input: { id } }) => {
      await requireSuggestion(store, id);
      await restoreSuggestion(db, id);
      return { id };
    }),
});
