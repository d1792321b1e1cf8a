import { groupBy } from "@tandem/core/common";
import { isFinished } from "@tandem/core/experiments";
import { ChevronDown, ChevronRight } from "lucide-react";
import Link from "next/link";
import { Fragment, type ReactNode } from "react";
import { StatusIcon } from "#features/experiments/status.tsx";
import type { Api, ItemOf } from "#server/api/root.ts";
import type { ExperimentView } from "#server/runs/experiment-view.ts";
import { type Query, withQuery } from "#ui/address.ts";
import { counted, duration, percent } from "#ui/format.ts";
import { TextLink } from "#ui/links.tsx";
import { scopeName, WITHIN } from "./scopes.ts";

type Stage = ItemOf<Api["stages"]["list"]>;

interface Properties {
  experiment: ExperimentView;
  stages: Stage[];
  query: Query;
}

/** Up to this many stages of one scope are listed as they are. */
const MOST_UNFOLDED = 20;

/**
 * Stages by their outermost scope. A folded scope lists only its unfinished stages, and the address
 * names the one that is open, so a sweep's thousand rows are never sent.
 */
export function StageList({ experiment, stages, query }: Properties): ReactNode {
  const groups = [...groupBy(stages, ({ scope }) => scope.split(WITHIN)[0] ?? "")];
  const folds = groups.length > 1 || stages.length > MOST_UNFOLDED || Boolean(groups[0]?.[0]);
  const ahead = experiment.stageCount - stages.length;
  return (
    <ol className="card py-1">
      {groups.map(([scope, members], index) => {
        const number = String(index + 1);
        const open = !folds || query.stages === number;
        const unfinished = members.filter(({ status }) => status !== "succeeded");
        const Chevron = open ? ChevronDown : ChevronRight;
        return (
          <Fragment key={scope}>
            {folds && (
              <li>
                <Link
                  href={withQuery(`/experiments/${experiment.id}`, {
                    ...query,
                    stages: open ? undefined : number,
                  })}
                  prefetch={false}
                  scroll={false}
                  aria-expanded={open}
                  className="flex h-7 items-center gap-2 px-3 hover:bg-panel"
                >
                  <Chevron size={14} className="shrink-0 text-muted" />
                  <span
                    className="flex-1 truncate font-medium first-letter:uppercase"
                    title={scope}
                  >
                    {scopeName(scope)}
                  </span>
                  <span className="whitespace-nowrap text-muted text-xs">
                    {members.length - unfinished.length} done
                  </span>
                </Link>
              </li>
            )}
            {(open ? members : unfinished).map((stage) => (
              <StageRow
                key={stage.key + stage.title}
                run={experiment}
                stage={stage}
                title={scope ? stage.title.slice((scope + WITHIN).length) : stage.title}
              />
            ))}
          </Fragment>
        );
      })}
      {ahead > 0 && experiment.status !== "succeeded" && (
        <li className="flex h-7 items-center gap-2 px-3 text-muted">
          <StatusIcon status="queued" />
          {counted(ahead, "stage")} not {isFinished(experiment.status) ? "" : "yet "}reached
        </li>
      )}
    </ol>
  );
}

function note({ status, reused, fraction, seconds }: Stage): string {
  if (reused) return "reused";
  if (status === "running") return percent(fraction, 0);
  return status === "succeeded" ? duration(seconds) : status;
}

function StageRow({
  run: { id, stoppedAt },
  stage,
  title,
}: {
  run: ExperimentView;
  stage: Stage;
  title: string;
}): ReactNode {
  return (
    <li className="flex h-7 items-center gap-2 px-3">
      <StatusIcon status={stage.status} stoppedAt={stoppedAt} />
      <span className="flex-1 truncate" title={stage.title}>
        {stage.episodeCount === 0 ? (
          title
        ) : (
          <TextLink href={withQuery(`/experiments/${id}/episodes`, { stage: stage.key })}>
            {title}
          </TextLink>
        )}
      </span>
      <span className="whitespace-nowrap text-muted text-xs">
        {stoppedAt && stage.status !== "succeeded" ? "stopped" : note(stage)}
      </span>
    </li>
  );
}
