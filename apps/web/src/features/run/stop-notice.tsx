import { CirclePause } from "lucide-react";
import type { ReactNode } from "react";
import type { ExperimentView } from "#server/runs/experiment-view.ts";
import { Problems } from "#ui/field.tsx";

/** Why a run has not finished: a fault, or a limit on spending, which is none. */
export function StopNotice({ error, stoppedAt }: ExperimentView): ReactNode {
  if (!error) return null;
  if (!stoppedAt) return <Problems problems={[{ field: "", message: error }]} />;
  return (
    <div role="status" className="flex gap-2 rounded-lg bg-warn/10 px-3 py-2">
      <CirclePause size={14} className="mt-0.5 shrink-0 text-warn" />
      <div className="wrap-anywhere">
        <p className="font-medium">
          It stopped at {stoppedAt === "budget" ? "its budget" : "an endpoint's daily cap"}. Nothing
          broke, and its work so far is kept.
        </p>
        <p>{error}</p>
      </div>
    </div>
  );
}
