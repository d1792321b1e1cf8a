import {
  capInForce,
  dailyCapSchema,
  reaches,
  spendingSchema,
  spendingSources,
} from "@tandem/core/llm";
import { type Database, type Endpoint, listSpending, spentToday, totalSpending } from "@tandem/db";
import { z } from "zod";
import { moment } from "../api/schemas.ts";

export const endpointUsageSchema = z.object({
  dailyCap: dailyCapSchema.describe("The cap in force: null too if it is free or has no prices."),
  spentToday: z.number().describe("In US dollars, since 00:00 UTC."),
  cappedUntil: moment.nullable().describe("When its cap lifts. Null unless it has been reached."),
  total: spendingSchema,
  days: z
    .array(
      spendingSchema.extend({
        day: z.iso.date(),
        sources: z.array(spendingSchema.extend({ source: z.enum(spendingSources) })),
      }),
    )
    .describe("Those with a call, newest first."),
});

export const callSchema = z.object({
  id: z.int(),
  source: z.enum(spendingSources),
  run: z
    .object({ id: z.uuid(), name: z.string() })
    .nullable()
    .describe("Null too once it is deleted."),
  taskId: z.uuid().nullable(),
  seconds: z.number(),
  promptTokens: z.number().nullable().describe("Null when unknown, like the next two."),
  completionTokens: z.number().nullable(),
  dollars: z.number().nullable(),
  failure: z.string().nullable().describe("Why it gave no answer."),
  endedAt: moment,
});

export async function viewEndpointUsage(
  db: Database,
  endpoint: Endpoint,
  days: number,
): Promise<z.infer<typeof endpointUsageSchema>> {
  const [rows, { spent, liftsAt }] = await Promise.all([
    listSpending(db, endpoint.id, days),
    spentToday(db, endpoint.id),
  ]);
  const dailyCap = capInForce(endpoint);
  return {
    dailyCap,
    spentToday: spent,
    cappedUntil: dailyCap !== null && reaches(spent, dailyCap) ? liftsAt : null,
    total: totalSpending(rows),
    days: [...new Set(rows.map(({ day }) => day))].map((day) => {
      const sources = rows.filter((row) => row.day === day);
      return { day, ...totalSpending(sources), sources };
    }),
  };
}
