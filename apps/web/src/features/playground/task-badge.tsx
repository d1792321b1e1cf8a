import type { Status } from "@tandem/core/lab";
import type { ReactNode } from "react";
import { StatusBadge } from "#features/experiments/status.tsx";
import { Badge } from "#ui/badge.tsx";

/** A task that ran to its end is told by its check, since only that knows whether it worked. */
export function TaskBadge({
  task,
}: {
  task: { status: Status; success: boolean | null };
}): ReactNode {
  if (task.status !== "succeeded") return <StatusBadge status={task.status} />;
  if (task.success === null) return <Badge>Ended, unchecked</Badge>;
  return task.success ? (
    <Badge tone="good">Check passed</Badge>
  ) : (
    <Badge tone="warn">Check not met</Badge>
  );
}
