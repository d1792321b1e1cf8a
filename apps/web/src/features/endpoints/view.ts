import { capInForce, formatDollars, type SpendingSource } from "@tandem/core/llm";
import type { Answer, Api } from "#server/api/root.ts";

export type EndpointView = Answer<Api["endpoints"]["get"]>;

export const sourceNames: Record<SpendingSource, string> = {
  run: "Runs",
  test: "Connection tests",
  task: "Tasks",
  act: "Act",
  rewards: "Rewards",
  other: "Other",
};

export function endpointAddress(name: string): string {
  return `/endpoints/${encodeURIComponent(name)}`;
}

/** What it has spent today, against its cap. */
export function describeToday(endpoint: EndpointView): string {
  if (!endpoint.prices) return "No prices";
  const cap = capInForce(endpoint);
  return `${formatDollars(endpoint.spentToday)}${cap === null ? ", no cap" : ` of ${formatDollars(cap)}`}`;
}
