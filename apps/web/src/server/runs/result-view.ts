import { breakdownsSchema, scoreCountsSchema } from "@tandem/core/scoring";
import { type Database, findResultView, getJson, type ResultView, type Store } from "@tandem/db";
import { z } from "zod";
import { notFound } from "../api/errors.ts";
import { resultSchema } from "../api/schemas.ts";

const detailsSchema = z.object({
  breakdowns: breakdownsSchema,
  counts: scoreCountsSchema.nullable().default(null).describe("Null for a result on a suite."),
  warnings: z.array(z.string()).default([]),
});

export const detailedResultSchema = resultSchema.extend(detailsSchema.shape);
export type DetailedResult = z.infer<typeof detailedResultSchema>;

export async function requireResult(db: Database, id: string): Promise<ResultView> {
  const result = await findResultView(db, id);
  if (!result) throw notFound(`result ${id}`);
  return result;
}

export async function withDetails({ blobs }: Store, result: ResultView): Promise<DetailedResult> {
  return { ...result, ...(await getJson(blobs, result.score, detailsSchema)) };
}
