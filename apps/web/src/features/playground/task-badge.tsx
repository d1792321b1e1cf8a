import type { ReactNode } from "react";
import { StatusBadge } from "#features/experiments/status.tsx";
import { Badge } from "#ui/badge.tsx";
import type { TaskView } from "./view.ts";

/** A task that ran to its end is told by its check, since only that knows whether it worked. */
export function TaskBadge({
  task,
}: {
  task: Pick<TaskView, "status" | "success" | "ending" | "dryRun">;
}): ReactNode {
  if (task.status === "waiting") return <Badge tone="warn">Waiting for approval</Badge>;
  if (task.status !== "succeeded") return <StatusBadge status={task.status} />;
  if (task.ending === "declined")
    return task.dryRun ? (
      <Badge>Dry run, stopped at a write</Badge>
    ) : (
      <Badge tone="warn">Declined</Badge>
    );
  if (task.ending === "vetoed") return <Badge tone="warn">Vetoed by its critic</Badge>;
  if (task.ending === "gave-up") return <Badge tone="warn">Gave up</Badge>;
  if (task.success === null) return <Badge>Ended, unchecked</Badge>;
  return task.success ? (
    <Badge tone="good">Check passed</Badge>
  ) : (
    <Badge tone="warn">Check not met</Badge>
  );
}
