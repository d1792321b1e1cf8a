import type { Column } from "#ui/table.tsx";

export function figure<Row>(title: string, cell: (row: Row) => string): Column<Row> {
  return { title, className: "text-right", cell };
}
