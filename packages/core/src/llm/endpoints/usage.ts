import { z } from "zod";

export const usageSchema = z.object({
  calls: z.int().describe("Requests that the server answered."),
  reused: z.int().describe("Answers that were taken from the run's own store, at no cost."),
  failures: z.int().describe("Tries that the server failed. None counts against the agent."),
  promptTokens: z.number(),
  completionTokens: z.number(),
  seconds: z.number().describe("Spent waiting for answers, added over all requests."),
  cost: z.number().nullable().describe("In US dollars. Null unless every call had a price."),
});
export type Usage = z.infer<typeof usageSchema>;

export const budgetSchema = z.strictObject({
  dollars: z.number().positive().max(1e9).optional().describe("At the endpoints' prices."),
  tokens: z.int().positive().optional().describe("Read and written together."),
});
export type Budget = z.infer<typeof budgetSchema>;

/** Shows a small sum with enough digits to be seen. */
export function formatDollars(dollars: number): string {
  return `$${dollars > 0 && dollars < 0.1 ? Number(dollars.toPrecision(2)) : dollars.toFixed(2)}`;
}

/** Sums of doubles drift, so that ten calls of $0.10 would not reach $1. */
const DOLLAR_DRIFT = 1e-9;

export function reaches(spent: number, limit: number): boolean {
  return spent >= limit - DOLLAR_DRIFT;
}

/** What has run out, in words. Nothing while some of the budget is left. */
export function spentPart(
  { dollars, tokens }: Budget,
  spent: Required<Budget>,
): string | undefined {
  if (tokens !== undefined && spent.tokens >= tokens)
    return `${spent.tokens} of its ${tokens} tokens`;
  if (dollars === undefined || !reaches(spent.dollars, dollars)) return undefined;
  return `${formatDollars(spent.dollars)} of its ${formatDollars(dollars)}`;
}
