import type { Critique } from "@tandem/core/agents";
import type { ReactNode } from "react";
import { Badge } from "#ui/badge.tsx";

export function CritiqueBadge({ critique: { accepted } }: { critique: Critique }): ReactNode {
  return <Badge tone={accepted ? "good" : "bad"}>{accepted ? "Accepted" : "Rejected"}</Badge>;
}
