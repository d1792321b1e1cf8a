import type { DatasetStatistics } from "@tandem/core/experiments";
import Link from "next/link";
import type { ReactNode } from "react";
import { withQuery } from "#ui/address.ts";
import { wholeNumber } from "#ui/format.ts";
import { type Column, Table } from "#ui/table.tsx";
import type { DatasetView } from "./load.ts";

type Split = DatasetView["splits"][number];

const figures = {
  Episodes: "episodes",
  Steps: "steps",
  "With a screenshot": "stepsWithImage",
  "With elements": "stepsWithElements",
  "With their own instruction": "stepsWithStepInstruction",
} as const satisfies Record<string, keyof DatasetStatistics>;

export function SplitTable({
  splits,
  stepsPath,
}: {
  splits: Split[];
  stepsPath: string;
}): ReactNode {
  const columns: Column<Split>[] = [
    {
      title: "Split",
      cell: ({ name, carvedFrom }) => (
        <>
          <Link className="link font-medium" href={withQuery(stepsPath, { split: name })}>
            {name}
          </Link>
          {carvedFrom && (
            <span className="ml-2 text-muted text-xs">a tenth of the episodes of {carvedFrom}</span>
          )}
        </>
      ),
    },
    ...Object.entries(figures).map(([title, figure]) => ({
      title,
      className: "text-right",
      cell: ({ statistics }: Split) => (statistics ? wholeNumber(statistics[figure]) : "–"),
    })),
  ];
  return <Table name="Splits" columns={columns} rows={splits} />;
}
