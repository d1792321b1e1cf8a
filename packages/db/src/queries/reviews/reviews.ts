import {
  and,
  asc,
  count,
  desc,
  eq,
  getTableColumns,
  isNotNull,
  isNull,
  max,
  sql,
} from "drizzle-orm";
import { z } from "zod";
import { reviews } from "../../schema/critique.ts";
import { datasets } from "../../schema/datasets.ts";
import { experiments } from "../../schema/experiments.ts";
import type { Database } from "../../store.ts";
import { eqIfGiven } from "../eq-if-given.ts";
import { cursorText, type Page, type PageRequest, readCursor, toPage } from "../page.ts";

export type Review = typeof reviews.$inferSelect;

export const reviewStatuses = ["open", "settled"] as const;
export type ReviewStatus = (typeof reviewStatuses)[number];

interface ReviewFilter {
  status: ReviewStatus;
  datasetId?: string;
  experimentId?: string;
}

interface ReviewCount extends Record<ReviewStatus, number> {
  datasetId: string;
  datasetName: string | null;
  experimentId: string | null;
  experimentName: string | null;
}

/** Open cases come oldest first, and settled ones last settled first. */
export async function listReviews(
  db: Database,
  { status, datasetId, experimentId, cursor, limit }: ReviewFilter & PageRequest,
): Promise<Page<Review>> {
  const [hasStatus, time, order, beyond] =
    status === "open"
      ? [isNull, reviews.createdAt, asc, sql`>`]
      : [isNotNull, reviews.settledAt, desc, sql`<`];
  // A Date keeps only milliseconds, so a cursor made from one would repeat or skip rows.
  const microseconds = sql`(extract(epoch from ${time}) * 1e6)::bigint`.mapWith(Number);
  const last = readCursor(cursor, z.tuple([z.int().nonnegative(), cursorText]));
  const rows = await db
    .select({ ...getTableColumns(reviews), microseconds })
    .from(reviews)
    .where(
      and(
        hasStatus(reviews.settledAs),
        eqIfGiven(reviews.datasetId, datasetId),
        eqIfGiven(reviews.experimentId, experimentId),
        last &&
          sql`(${time}, ${reviews.id}) ${beyond}
            (timestamptz 'epoch' + ${last[0]} * interval '1 microsecond', ${last[1]})`,
      ),
    )
    .orderBy(order(time), order(reviews.id))
    .limit(limit + 1);
  return toPage(rows, limit, (row) => [row.microseconds, row.id]);
}

/** By dataset and run, the one with the newest case first. */
export function countReviews(db: Database): Promise<ReviewCount[]> {
  const source = {
    datasetId: reviews.datasetId,
    datasetName: datasets.title,
    experimentId: reviews.experimentId,
    experimentName: experiments.name,
  };
  const settled = count(reviews.settledAs);
  return db
    .select({ ...source, open: sql`count(*) - ${settled}`.mapWith(Number), settled })
    .from(reviews)
    .innerJoin(datasets, eq(datasets.id, reviews.datasetId))
    .leftJoin(experiments, eq(experiments.id, reviews.experimentId))
    .groupBy(...Object.values(source))
    .orderBy(desc(max(reviews.createdAt)));
}

export async function findReview(db: Database, id: string): Promise<Review | undefined> {
  const [review] = await db.select().from(reviews).where(eq(reviews.id, id));
  return review;
}
