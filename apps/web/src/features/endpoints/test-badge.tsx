import { isFinished } from "@tandem/core/experiments";
import type { ReactNode } from "react";
import { Badge } from "#ui/badge.tsx";
import type { EndpointView } from "./view.ts";

export function TestBadge({ test }: Pick<EndpointView, "test">): ReactNode {
  if (!test || test.status === "cancelled") return <Badge>Not tested</Badge>;
  if (!isFinished(test.status)) return <Badge tone="accent">Testing</Badge>;
  const { found } = test;
  if (!found || found.checks.some(({ outcome }) => outcome === "failed"))
    return <Badge tone="bad">Fails</Badge>;
  if (!found.calibration) return <Badge tone="good">Answers</Badge>;
  if (found.calibration.matches) return <Badge tone="good">Calibrated</Badge>;
  return (
    <Badge tone="warn">{found.calibration.space ? "Wrong dialect" : "Misses its targets"}</Badge>
  );
}
