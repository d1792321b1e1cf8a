import Link from "next/link";
import type { ReactNode } from "react";
import type { Answer, Api } from "#server/api/root.ts";
import { pageApi } from "#server/page-api.ts";
import { interval, label, signed, wholeNumber } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { Warnings } from "#ui/warnings.tsx";
import { itemAddress } from "./item-address.ts";
import { metricName } from "./metric-names.ts";
import { Entrant, metricColumns, resultColumn } from "./result-columns.tsx";

type Compared = Answer<Api["comparisons"]["get"]>;

const MOST_LISTED = 100;

function conclusion({ difference: { low, high } }: Compared): string {
  if (low > 0) return "This result is better: the whole interval lies above zero.";
  if (high < 0) return "This result is worse: the whole interval lies below zero.";
  return "The interval takes in zero, so these items do not tell the two apart.";
}

export function Comparison({ compared }: { compared: Compared }): ReactNode {
  const { after, before, difference, counts, boardsDifferIn } = compared;
  const columns: Column<Compared["after"]>[] = [
    { title: "Agent", cell: (entry) => <Entrant entry={entry} board={entry.board} /> },
    { title: "Protocol", className: "text-muted", cell: ({ board }) => board.protocol },
    ...metricColumns(after.headline),
    resultColumn,
  ];
  const differing = boardsDifferIn.map((field) => label(field).toLowerCase()).join(" and ");
  return (
    <>
      <Warnings
        warnings={differing ? [`The two do not rank together: they differ in ${differing}.`] : []}
      />
      <dl className="card px-4 py-3">
        <dt className="text-muted">
          Paired difference in {metricName(after.headline).toLowerCase()}
        </dt>
        <dd className="font-semibold text-2xl tracking-tight">{signed(difference.value)} points</dd>
        <dd className="text-muted text-xs">
          95% interval {interval(difference, true)} · n = {wholeNumber(difference.n)}, of which{" "}
          {wholeNumber(counts.unchanged)} score the same
        </dd>
        <dd className="mt-2">{conclusion(compared)}</dd>
      </dl>
      <Table
        name="The two results"
        columns={columns}
        rows={[after, before]}
        keyOf={({ id }) => id}
      />
      <div className="grid items-start gap-6 md:grid-cols-2">
        <Changes compared={compared} change="improved" title="Better in this result" />
        <Changes compared={compared} change="regressed" title="Worse in this result" />
      </div>
    </>
  );
}

async function Changes({
  compared: { after, before, counts },
  change,
  title,
}: {
  compared: Compared;
  change: "improved" | "regressed";
  title: string;
}): Promise<ReactNode> {
  const { api } = await pageApi();
  const pair = { after: after.id, before: before.id };
  const { items, nextCursor } = await api.comparisons.items({
    ...pair,
    change,
    limit: MOST_LISTED,
  });
  const count = wholeNumber(counts[change]);
  return (
    <Section title={title} aside={nextCursor ? `The first ${MOST_LISTED} of ${count}` : count}>
      <ul className="card max-h-96 overflow-y-auto px-3 py-1">
        {items.length === 0 && <li className="py-1 text-muted">None.</li>}
        {items.map(({ cluster, id }) => (
          <li key={`${cluster} ${id}`} className="flex justify-between gap-3 py-1">
            <Link className="link truncate" prefetch={false} href={itemAddress(after, cluster, id)}>
              {cluster}
            </Link>
            <span className="whitespace-nowrap text-muted">
              {after.board.kind === "suite" ? "seed" : "index"} {id}
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
