import type { Label, Observation, Rule } from "@tandem/core/agents";
import { actionKey } from "@tandem/core/gui";
import { and, eq, isNotNull } from "drizzle-orm";
import { putJson } from "../../blobs.ts";
import { hashJson } from "../../hash.ts";
import { reviews } from "../../schema/critique.ts";
import type { Database, Store } from "../../store.ts";
import { listStoredRules } from "./rules.ts";

export async function standingRules(db: Database): Promise<Rule[]> {
  return (await listStoredRules(db)).map(({ rule }) => rule);
}

/** The cases of a dataset that team members have settled, as their labels. */
export async function settledLabels(db: Database, datasetId: string): Promise<Label[]> {
  const rows = await db
    .select({ label: reviews.label, settledAs: reviews.settledAs })
    .from(reviews)
    .where(and(eq(reviews.datasetId, datasetId), isNotNull(reviews.settledAs)))
    .orderBy(reviews.id);
  return rows.map(({ label, settledAs }) => ({
    ...label,
    right: settledAs === true,
    source: "person",
  }));
}

/** Puts a disagreement in the review queue, unless it has been there before. */
export async function raiseReview(
  { db, blobs }: Store,
  review: { datasetId: string; experimentId?: string; label: Label; observation: Observation },
): Promise<void> {
  const { datasetId, label } = review;
  const id = hashJson([datasetId, label.episode, label.index, actionKey(label.action)]);
  const observation = await putJson(blobs, review.observation);
  await db
    .insert(reviews)
    .values({ ...review, id, observation })
    .onConflictDoNothing();
}
