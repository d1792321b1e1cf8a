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

/** Null opens the case again. */
export function saveAnswer(
  id: string,
  right: boolean | null,
): Promise<Omit<ReviewCase, "observation">> {
  return right === null
    ? apiClient.reviews.unsettle.mutate({ id })
    : apiClient.reviews.settle.mutate({ id, right });
}
