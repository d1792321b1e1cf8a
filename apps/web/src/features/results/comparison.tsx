import { describeSample } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import type { ComparedPair } from "#features/compare/compared-pair.ts";
import { Flips } from "#features/compare/flips.tsx";
import { counted, interval, label, signed, wholeNumber } from "#ui/format.ts";
import { type Column, Table } from "#ui/table.tsx";
import { Warnings } from "#ui/warnings.tsx";
import { metricName } from "./metric-names.ts";
import { Entrant, metricColumns, resultColumn } from "./result-columns.tsx";

function conclusion({ compared, names }: ComparedPair): string {
  const { low, high } = compared.difference;
  if (low > 0) return `${names.after} is better: the whole interval lies above zero.`;
  if (high < 0) return `${names.after} is worse: the whole interval lies below zero.`;
  return "The interval takes in zero, so these items do not tell the two apart.";
}

export function Comparison(pair: ComparedPair): ReactNode {
  const { after, before, difference, counts, boardsDifferIn, paired, unshared } = pair.compared;
  const columns: Column<typeof after>[] = [
    { title: "Agent", cell: (entry) => <Entrant entry={entry} board={entry.board} /> },
    { title: "Protocol", className: "text-muted", cell: ({ board }) => board.protocol },
    ...metricColumns(after.headline),
    resultColumn,
  ];
  const rows = paired
    ? (["after", "before"] as const).map((side) => {
        const result = pair.compared[side];
        return { ...result, metrics: { [result.headline]: paired[side] } };
      })
    : [after, before];
  const leftOut = (["after", "before"] as const)
    .filter((side) => unshared[side] > 0)
    .map((side) => `${wholeNumber(unshared[side])} that only ${pair.names[side]} has`);
  const differing = boardsDifferIn.map((field) => label(field).toLowerCase()).join(" and ");
  return (
    <>
      <Warnings
        warnings={[
          differing ? `The two do not rank together: they differ in ${differing}.` : [],
          paired
            ? `All below is on the ${counted(difference.n, difference.unit ?? "item")} that both have. Left out: ${leftOut.join(", and ")}.`
            : [],
        ].flat()}
      />
      <dl className="card px-4 py-3">
        <dt className="text-muted">
          Paired difference in {metricName(after.headline).toLowerCase()}
        </dt>
        <dd className="font-semibold text-2xl tracking-tight">{signed(difference.value)} points</dd>
        <dd className="text-muted text-xs">
          95% interval {interval(difference, true)}, {describeSample(difference)}, of which{" "}
          {wholeNumber(counts.unchanged)} score the same
        </dd>
        <dd className="mt-2">{conclusion(pair)}</dd>
      </dl>
      <Table stacked name="The two results" columns={columns} rows={rows} />
      <Flips {...pair} />
    </>
  );
}
