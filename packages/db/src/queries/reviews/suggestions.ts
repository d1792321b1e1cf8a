import { covers, type RuleSuggestion } from "@tandem/core/learning";
import { eq, sql } from "drizzle-orm";
import type { Author } from "../../schema/columns.ts";
import { dismissedSuggestions, rules } from "../../schema/critique.ts";
import type { Database } from "../../store.ts";
import { addRule, listStoredRules, type StoredRule } from "./rules.ts";

/** Who dismissed each suggestion, by its id. */
export async function listDismissals(db: Database): Promise<Map<string, string>> {
  const rows = await db.select().from(dismissedSuggestions);
  return new Map(rows.map(({ id, dismissedBy }) => [id, dismissedBy]));
}

export async function dismissSuggestion(db: Database, id: string, author: Author): Promise<void> {
  await db
    .insert(dismissedSuggestions)
    .values({ id, dismissedBy: author.name })
    .onConflictDoNothing();
}

export async function restoreSuggestion(db: Database, id: string): Promise<void> {
  await db.delete(dismissedSuggestions).where(eq(dismissedSuggestions.id, id));
}

/** Adds its rule, unless one of the team's already says as much. Either is returned. */
export function acceptSuggestion(
  db: Database,
  suggestion: RuleSuggestion,
  author: Author,
): Promise<StoredRule> {
  return db.transaction(async (transaction) => {
    await transaction.execute(sql`lock table ${rules} in exclusive mode`);
    const standing = await listStoredRules(transaction);
    return (
      standing.find(({ rule }) => covers(rule, suggestion)) ??
      addRule(transaction, suggestion.rule, author)
    );
  });
}
