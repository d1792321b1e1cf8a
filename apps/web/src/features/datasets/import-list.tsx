import { isFinished } from "@tandem/core/experiments";
import type { ReactNode } from "react";
import { StatusBadge } from "#features/experiments/status.tsx";
import { RunActions } from "#features/run/run-actions.tsx";
import type { Api, ItemOf } from "#server/api/root.ts";
import { ProgressBar } from "#ui/bars.tsx";
import { percent } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { NameLink } from "#ui/links.tsx";
import { Moment } from "#ui/moment.tsx";

type Import = ItemOf<Api["imports"]["list"]>;

const DAY_MS = 24 * 3_600_000;

/** Imports under way, and the last day's that made no dataset and were not tried again. Newest first. */
export function ImportList({
  imports,
  mayCancel,
}: {
  imports: Import[];
  mayCancel: boolean;
}): ReactNode {
  const shown = imports.filter(
    (each) =>
      !isFinished(each.status) ||
      (each.status !== "succeeded" &&
        each === imports.find(({ name }) => name === each.name) &&
        Date.now() - (each.finishedAt ?? each.createdAt).getTime() < DAY_MS),
  );
  if (shown.length === 0) return null;
  return (
    <Section title="Imports">
      <ul className="card divide-y divide-line">
        {shown.map(({ id, name, status, progress, error, submittedBy, createdAt }) => (
          <li key={id} className="flex flex-col gap-2 px-3 py-2.5">
            <div className="flex flex-wrap items-center gap-2">
              <NameLink href={`/experiments/${id}`} className="truncate">
                {name}
              </NameLink>
              <StatusBadge status={status} />
              <span className="mr-auto text-muted text-xs">
                {submittedBy} · <Moment at={createdAt} />
              </span>
              {mayCancel && <RunActions id={id} status={status} recipe="import" />}
            </div>
            {status === "running" && (
              <div className="flex items-center gap-3 text-muted text-xs">
                <ProgressBar name={`Progress of ${name}`} fraction={progress.fraction} />
                <span className="w-48 shrink-0 truncate">
                  {[percent(progress.fraction, 0), progress.stage].filter(Boolean).join(" · ")}
                </span>
              </div>
            )}
            {error && <p className="wrap-anywhere whitespace-pre-wrap text-bad">{error}</p>}
          </li>
        ))}
      </ul>
    </Section>
  );
}
