import { groupBy } from "../../common/index.ts";
import { type OfflineScore, pairedDifference, rateOf } from "../../scoring/index.ts";
import type { TableReport } from "../report.ts";

type Column = [label: string, score: OfflineScore];

/** Two scores and their difference, for steps made by exploring, whose episodes are named `task/seed`. */
export function tableByTask([firstLabel, first]: Column, [lastLabel, last]: Column): TableReport {
  const byTask = ({ items }: OfflineScore): Map<string, OfflineScore["items"]> =>
    groupBy(items, ({ cluster }) => cluster.slice(0, cluster.lastIndexOf("/")));
  const before = byTask(first);
  const rows = [...byTask(last)].map(([label, items]) => {
    const earlier = before.get(label) ?? [];
    return { label, cells: [rateOf(earlier), rateOf(items), pairedDifference(items, earlier)] };
  });
  return {
    kind: "table",
    title: "Gain by task",
    rowHeading: "Task",
    columns: [{ label: firstLabel }, { label: lastLabel }, { label: "Gain", difference: true }],
    rows: rows.sort((a, b) => (b.cells[2]?.value ?? 0) - (a.cells[2]?.value ?? 0)),
  };
}
