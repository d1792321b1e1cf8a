import { InputError } from "@tandem/core/common";
import { eq, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import { reviews } from "../../schema/critique.ts";
import type { Database } from "../../store.ts";
import { type Edit, requireSeen } from "../revisions.ts";
import type { Review } from "./reviews.ts";

type Changes = PgUpdateSetSource<typeof reviews>;

function changeReview(
  db: Database,
  id: string,
  changesTo: (review: Review, db: Database) => Promise<Changes | undefined>,
): Promise<Review | undefined> {
  return db.transaction(async (transaction) => {
    const isCase = eq(reviews.id, id);
    const [review] = await transaction.select().from(reviews).where(isCase).for("update");
    const changes = review && (await changesTo(review, transaction));
    if (!changes) return review;
    const [changed] = await transaction
      .update(reviews)
      .set({ ...changes, revision: review.revision + 1 })
      .where(isCase)
      .returning();
    return changed;
  });
}

function requireAnswerSeen(db: Database, review: Review, edit: Edit): Promise<void> {
  const { owner, settledBy, settledAs, revision } = review;
  const deed =
    settledAs === null
      ? "has opened this case again"
      : `has settled this case as ${settledAs ? "right" : "wrong"}`;
  return requireSeen(db, { author: { owner, name: settledBy ?? "Someone" }, revision, deed }, edit);
}

/** Null opens the case again. Undefined when there is no such case. Throws `StaleWriteError`. */
export function settleReview(
  db: Database,
  id: string,
  right: boolean | null,
  edit: Edit,
): Promise<Review | undefined> {
  return changeReview(db, id, async (review, transaction) => {
    const { settledAs, settledBy, settledAt, owner, earlier } = review;
    // An answer that agrees is refused too when it is stale, or its undo would take back the first.
    const agreesBlindly = right === settledAs && edit.revision === undefined;
    if (settledAs !== null && !agreesBlindly) await requireAnswerSeen(transaction, review, edit);
    if (right === settledAs) return undefined;
    const replaced = { settledAs, settledBy, settledAt: settledAt?.toISOString() ?? null, owner };
    return {
      settledAs: right,
      settledBy: right === null ? null : edit.author.name,
      settledAt: right === null ? null : sql`now()`,
      owner: edit.author.owner,
      earlier: [...earlier, replaced],
    };
  });
}

/** Puts back what the last change replaced, under its own author's name. Throws `StaleWriteError`. */
export function undoReview(db: Database, id: string, edit: Edit): Promise<Review | undefined> {
  return changeReview(db, id, async (review, transaction) => {
    const before = review.earlier.at(-1);
    if (!before) throw InputError.at("id", "has no change to undo.");
    await requireAnswerSeen(transaction, review, edit);
    const settledAt = before.settledAt === null ? null : new Date(before.settledAt);
    return { ...before, settledAt, earlier: review.earlier.slice(0, -1) };
  });
}
