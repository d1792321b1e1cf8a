import type { ScoreCounts } from "@tandem/core/scoring";
import clsx from "clsx";
import type { ReactNode } from "react";
import { wholeNumber } from "#ui/format.ts";

/** A `fault` stands out unless it is zero. A `rare` one is then left out. */
const lines: { key: keyof ScoreCounts; title: string; kind?: "fault" | "rare" }[] = [
  { key: "episodes", title: "Episodes" },
  { key: "steps", title: "Steps" },
  { key: "correct", title: "Correct steps" },
  { key: "missing", title: "Missing predictions", kind: "fault" },
  { key: "duplicate", title: "Duplicate predictions", kind: "fault" },
  { key: "unknown", title: "For unknown steps", kind: "fault" },
  { key: "unparsable", title: "Unparsable", kind: "fault" },
  { key: "conflicting", title: "Duplicates that disagree", kind: "rare" },
  { key: "unresolved", title: "Not placed on the screen", kind: "rare" },
  { key: "withoutTarget", title: "Steps without a target", kind: "rare" },
  { key: "withoutScreenSize", title: "Steps without a screen size", kind: "rare" },
];

export function CountList({ counts }: { counts: ScoreCounts }): ReactNode {
  return (
    <dl className="card px-3 py-1.5">
      {lines
        .filter(({ key, kind }) => kind !== "rare" || counts[key] > 0)
        .map(({ key, title, kind }) => (
          <div key={key} className="flex justify-between gap-3 py-1">
            <dt className="text-muted">{title}</dt>
            <dd className={clsx(kind && counts[key] > 0 && "font-semibold text-warn")}>
              {wholeNumber(counts[key])}
            </dd>
          </div>
        ))}
    </dl>
  );
}
