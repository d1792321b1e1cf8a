import type { Rule } from "@tandem/core/agents";
import { eq } from "drizzle-orm";
import type { Author } from "../../schema/columns.ts";
import { rules } from "../../schema/critique.ts";
import type { Database } from "../../store.ts";
import { onlyRow } from "../only-row.ts";
import { type Edit, requireSeen } from "../revisions.ts";

export type StoredRule = typeof rules.$inferSelect;

/** Oldest first. */
export function listStoredRules(db: Database): Promise<StoredRule[]> {
  return db.select().from(rules).orderBy(rules.createdAt, rules.id);
}

export async function addRule(db: Database, rule: Rule, author: Author): Promise<StoredRule> {
  const row = { rule, editedBy: author.name, owner: author.owner };
  return onlyRow(await db.insert(rules).values(row).returning(), "new rule");
}

/** Within a transaction. Rules are the whole team's, so only a revision that is given is checked. */
async function lockRule(db: Database, id: string, edit: Edit): Promise<StoredRule | undefined> {
  const [stored] = await db.select().from(rules).where(eq(rules.id, id)).for("update");
  if (!stored || edit.revision === undefined) return stored;
  const { owner, editedBy: name, revision } = stored;
  await requireSeen(db, { author: { owner, name }, revision, deed: "has changed this rule" }, edit);
  return stored;
}

/** Undefined when there is no such rule. Throws `StaleWriteError`. */
export function replaceRule(
  db: Database,
  id: string,
  rule: Rule,
  edit: Edit,
): Promise<StoredRule | undefined> {
  return db.transaction(async (transaction) => {
    const stored = await lockRule(transaction, id, edit);
    if (!stored) return undefined;
    const { owner, name: editedBy } = edit.author;
    const [row] = await transaction
      .update(rules)
      .set({ rule, editedBy, owner, revision: stored.revision + 1 })
      .where(eq(rules.id, id))
      .returning();
    return row;
  });
}

/** False when there is no such rule. Throws `StaleWriteError`. */
export function deleteRule(db: Database, id: string, edit: Edit): Promise<boolean> {
  return db.transaction(async (transaction) => {
    if (!(await lockRule(transaction, id, edit))) return false;
    await transaction.delete(rules).where(eq(rules.id, id));
    return true;
  });
}
