import type { ReviewStatus } from "@tandem/db";
import { apiClient } from "#ui/api-client.ts";

export type ReviewCase = Awaited<ReturnType<typeof apiClient.reviews.get.query>>;

export interface CaseFilter {
  status: ReviewStatus;
  dataset?: string;
  experiment?: string;
}

/** Cases come with all their elements, so a batch is small. */
export const BATCH_CASES = 10;

export async function loadCases(
  filter: CaseFilter,
  cursor: string | undefined,
): Promise<{ cases: ReviewCase[]; nextCursor: string | null }> {
  const page = await apiClient.reviews.list.query({ ...filter, cursor, limit: BATCH_CASES });
  const cases = await Promise.all(page.items.map(({ id }) => apiClient.reviews.get.query({ id })));
  return { cases, nextCursor: page.nextCursor };
}

export type SeenCase = Pick<ReviewCase, "id" | "revision">;
export type SavedCase = Omit<ReviewCase, "observation">;

/** Null opens the case again. */
export function saveAnswer(seen: SeenCase, right: boolean | null): Promise<SavedCase> {
  return right === null
    ? apiClient.reviews.unsettle.mutate(seen)
    : apiClient.reviews.settle.mutate({ ...seen, right });
}
