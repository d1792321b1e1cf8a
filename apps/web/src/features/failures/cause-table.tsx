import Link from "next/link";
import type { ReactNode } from "react";
import type { Answer, Api } from "#server/api/root.ts";
import { type Query, withQuery } from "#ui/address.ts";
import { percent, wholeNumber } from "#ui/format.ts";
import { TextLink } from "#ui/links.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { causeHelp, causeName } from "./cause-names.ts";

type Summary = Answer<Api["failures"]["summary"]>;

interface Properties {
  summary: Summary;
  live: boolean;
  path: string;
  query: Query;
}

export function CauseTable({ summary, live, path, query }: Properties): ReactNode {
  const only = (cause: string, cluster?: string): string =>
    withQuery(path, { result: query.result, cause, cluster });
  const columns: Column<Summary["causes"][number]>[] = [
    {
      title: "Cause",
      className: "min-w-64 whitespace-normal",
      cell: ({ cause }) => (
        <div className="py-1.5">
          <TextLink
            href={only(cause)}
            scroll={false}
            aria-current={cause === query.cause ? "true" : undefined}
            className="font-medium aria-[current]:text-accent"
          >
            {causeName(cause)}
          </TextLink>
          <p className="text-muted text-xs">{causeHelp(cause, live)}</p>
        </div>
      ),
    },
    {
      title: "Failures",
      className: "w-1/4",
      cell: ({ count }) => (
        <div className="flex items-center gap-3">
          <span className="w-10 shrink-0 text-right font-medium">{wholeNumber(count)}</span>
          <div aria-hidden className="h-1.5 min-w-20 flex-1 rounded-full bg-hover">
            <div
              className="h-full rounded-full bg-accent"
              style={{ width: percent(count / summary.failed) }}
            />
          </div>
          <span className="w-9 shrink-0 text-right text-muted">
            {percent(count / summary.failed, 0)}
          </span>
        </div>
      ),
    },
    {
      title: "Most in",
      className: "w-1/3 whitespace-normal text-muted",
      cell: ({ cause, clusters }) => (
        <div className="flex flex-wrap gap-x-3 py-1.5">
          {clusters.map(({ name, count }) => (
            <Link
              key={name}
              href={only(cause, name)}
              prefetch={false}
              scroll={false}
              className="max-w-56 truncate leading-6 hover:text-accent"
            >
              {name} ({count})
            </Link>
          ))}
        </div>
      ),
    },
  ];
  return <Table stacked name="Causes" columns={columns} rows={summary.causes} />;
}
