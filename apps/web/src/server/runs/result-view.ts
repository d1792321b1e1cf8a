import { breakdownsSchema, scoreCountsSchema } from "@tandem/core/scoring";
import { type Database, findResultView, type ResultView } from "@tandem/db";
import { z } from "zod";
import { existing } from "../api/errors.ts";
import { resultSchema } from "../api/schemas.ts";

export const detailedResultSchema = resultSchema.extend({
  breakdowns: breakdownsSchema,
  counts: scoreCountsSchema.nullable().describe("Null for a result on a suite."),
  warnings: z.array(z.string()),
});
export type DetailedResult = z.infer<typeof detailedResultSchema>;

export async function requireResult(db: Database, id: string): Promise<ResultView> {
  return existing(await findResultView(db, id), `result ${id}`);
}
