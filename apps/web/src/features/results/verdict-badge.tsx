import type { ScoredStep } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import { Badge } from "#ui/badge.tsx";

export function VerdictBadge({ verdict: { correct, cause } }: { verdict: ScoredStep }): ReactNode {
  if (correct) return <Badge tone="good">correct</Badge>;
  return <Badge tone="bad">{cause?.replaceAll("-", " ") ?? "wrong"}</Badge>;
}
