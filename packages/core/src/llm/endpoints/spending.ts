import { z } from "zod";
import { InputError } from "../../common/index.ts";
import type { Prices } from "./endpoint.ts";
import { formatDollars, usageSchema } from "./usage.ts";

/** What a call was made for. A `test` is a connection test with its calibration. */
export const spendingSources = ["run", "test", "task", "act", "rewards", "other"] as const;
export type SpendingSource = (typeof spendingSources)[number];

/** In US dollars. */
export const DEFAULT_DAILY_CAP = 20;

export const dailyCapSchema = z
  .number()
  .nonnegative()
  .max(1e9)
  .nullable()
  .describe("The most US dollars a day (UTC), over all callers. Null for no cap. It needs prices.");

export const spendingSchema = usageSchema
  .pick({ calls: true, promptTokens: true, completionTokens: true })
  .extend({
    unpricedCalls: z.int().describe("Those made without prices, which are not in `dollars`."),
    unanswered: z
      .int()
      .describe("Requests that failed, were given up or are in flight. Their cost is unknown."),
    dollars: z.number(),
  });
export type Spending = z.infer<typeof spendingSchema>;

export interface Tokens {
  prompt: number;
  completion: number;
}

export function costOf({ prompt, completion }: Tokens, { input, output }: Prices): number {
  return (prompt * input + completion * output) / 1e6;
}

/** The cap that binds. An endpoint that is free, or whose prices are unknown, has none. */
export function capInForce(endpoint: {
  prices: Prices | null;
  dailyCap: number | null;
}): number | null {
  const { prices, dailyCap } = endpoint;
  return prices && prices.input + prices.output > 0 ? dailyCap : null;
}

/** An endpoint may spend no more today. It is bad input, so that a run does not try again. */
export class DailyCapError extends InputError {
  constructor(readonly cap: ReachedCap) {
    const { endpoint, spent, dailyCap, liftsAt } = cap;
    const lifts = `${liftsAt.slice(0, 10)} 00:00 UTC`;
    super([
      {
        field: `endpoint ${endpoint}`,
        message: `it has spent ${formatDollars(spent)} of its daily cap of ${formatDollars(dailyCap)}, which lifts at ${lifts}. To go on sooner, an admin can raise the cap on the endpoint's page.`,
      },
    ]);
  }
}

export interface ReachedCap {
  endpoint: string;
  spent: number;
  dailyCap: number;
  /** In ISO 8601. */
  liftsAt: string;
}

/** `field` is the budget's setting, and `usedUp` what `spentPart` says. */
export function budgetError(field: string, spender: "run" | "variant", usedUp: string): InputError {
  const message = `the ${spender} has spent ${usedUp}. Raise the budget and resume: no reply is paid for twice.`;
  return InputError.at(field, message);
}

export const spendingLimits = ["budget", "daily-cap"] as const;
export type SpendingLimit = (typeof spendingLimits)[number];

/** The limit that a run's error tells of, if any. Runs store only the text of the two errors above. */
export function limitIn(error: string | null): SpendingLimit | null {
  if (error?.includes("Raise the budget and resume")) return "budget";
  return error?.includes("of its daily cap of $") ? "daily-cap" : null;
}
