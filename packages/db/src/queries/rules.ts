import type { Rule } from "@tandem/core/critique";
import { eq } from "drizzle-orm";
import { rules } from "../schema/index.ts";
import type { Database } from "../store.ts";
import { onlyRow } from "./only-row.ts";

export type StoredRule = typeof rules.$inferSelect;

/** Oldest first. */
export function listStoredRules(db: Database): Promise<StoredRule[]> {
  return db.select().from(rules).orderBy(rules.createdAt, rules.id);
}

export async function addRule(db: Database, rule: Rule, editedBy: string): Promise<StoredRule> {
  return onlyRow(await db.insert(rules).values({ rule, editedBy }).returning(), "new rule");
}

/** Undefined when there is no such rule. */
export async function replaceRule(
  db: Database,
  id: string,
  rule: Rule,
  editedBy: string,
): Promise<StoredRule | undefined> {
  const [row] = await db.update(rules).set({ rule, editedBy }).where(eq(rules.id, id)).returning();
  return row;
}

/** False when there is no such rule. */
export async function deleteRule(db: Database, id: string): Promise<boolean> {
  const rows = await db.delete(rules).where(eq(rules.id, id)).returning({ id: rules.id });
  return rows.length > 0;
}
