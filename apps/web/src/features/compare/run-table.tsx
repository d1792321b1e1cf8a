import { isDifference } from "@tandem/core/scoring";
import { X } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { StatusIcon } from "#features/experiments/status.tsx";
import { boardRules, boardTitle } from "#features/results/board-names.ts";
import { MetricCell } from "#features/results/metric-cell.tsx";
import { metricName } from "#features/results/metric-names.ts";
import type { RunComparison } from "#server/runs/run-comparison.ts";
import { counted, label } from "#ui/format.ts";
import { NameLink, TextLink } from "#ui/links.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { compareAddress } from "./address.ts";
import { RunMark } from "./run-mark.tsx";

type Run = RunComparison["runs"][number];

const MOST_METRICS = 4;

/** A sweep's own metrics are only those of its first variant, so the result's come first. */
function metricsOf({ experiment, results }: Run): Run["experiment"]["metrics"] {
  const own = results[0]?.metrics;
  return { ...own, ...(!experiment.settings.sweep && experiment.metrics), ...own };
}

export function RunTable({ runs }: { runs: Run[] }): ReactNode {
  const ids = runs.map(({ experiment }) => experiment.id);
  const others = (id: string): string[] => ids.filter((other) => other !== id);
  const metrics = [...new Set(runs.flatMap((run) => Object.keys(metricsOf(run))))];
  const columns: Column<Run>[] = [
    {
      title: "Run",
      cell: ({ experiment: { id, name, status, stoppedAt } }) => (
        <div className="flex items-center gap-2">
          <NameLink href={`/experiments/${id}`}>
            <RunMark name={name} index={ids.indexOf(id)} />
          </NameLink>
          {status !== "succeeded" && <StatusIcon {...{ status, stoppedAt }} />}
        </div>
      ),
    },
    {
      title: "Scored on",
      className: "max-w-56 truncate text-muted",
      cell: ({ results: [result] }) =>
        result ? <span title={boardRules(result.board)}>{boardTitle(result)}</span> : "Nothing yet",
    },
    ...metrics.slice(0, MOST_METRICS).map((name) => ({
      title: metricName(name),
      className: "text-right",
      cell: (run: Run) => (
        <MetricCell metric={metricsOf(run)[name]} difference={isDifference(name)} />
      ),
    })),
    {
      title: "Against the baseline",
      className: "text-right",
      cell({ experiment, difference, unshared, boardsDifferIn, unpairedBecause }) {
        const unlike = boardsDifferIn.map((field) => label(field).toLowerCase()).join(" and ");
        if (difference) {
          return (
            <>
              <MetricCell metric={difference} difference />
              {unshared && unshared.after + unshared.before > 0 && (
                <p className="pb-1 text-warn text-xs">
                  On the {counted(difference.n, difference.unit ?? "item")} that both have
                </p>
              )}
              {unlike && <p className="pb-1 text-warn text-xs">Not alike in {unlike}</p>}
            </>
          );
        }
        return (
          <span className="text-muted" title={unpairedBecause ?? undefined}>
            {experiment.id === ids[0] ? "The baseline" : "Cannot be paired"}
          </span>
        );
      },
    },
    {
      title: "Actions",
      className: "w-0 text-right text-muted",
      cell: ({ experiment: { id, name } }) => (
        <div className="flex items-center gap-3 sm:justify-end">
          {id !== ids[0] && (
            <TextLink href={compareAddress([id, ...others(id)])}>Make baseline</TextLink>
          )}
          <Link
            aria-label={`Leave ${name} out`}
            className="p-1 hover:text-ink"
            prefetch={false}
            href={compareAddress(others(id))}
          >
            <X size={14} />
          </Link>
        </div>
      ),
    },
  ];
  return (
    <Table
      stacked
      name="Runs"
      columns={columns}
      rows={runs}
      keyOf={({ experiment }) => experiment.id}
    />
  );
}
