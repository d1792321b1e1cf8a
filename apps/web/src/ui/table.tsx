import clsx from "clsx";
import type { ReactNode } from "react";

export interface Column<Row> {
  title: string;
  cell(row: Row): ReactNode;
  /** For the heading and its cells. */
  className?: string;
}

interface Properties<Row> {
  name: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  /** Needed where rows come, go or move while the page is open. */
  keyOf?(row: Row): string;
}

export function Table<Row>({ name, columns, rows, keyOf }: Properties<Row>): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div tabIndex={0} className="card relative overflow-x-auto">
      <table aria-label={name} className="w-full whitespace-nowrap text-left">
        <thead className="bg-panel text-muted text-xs">
          <tr>
            {columns.map(({ title, className }) => (
              <th key={title} scope="col" className={clsx("h-8 px-3 font-medium", className)}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={keyOf?.(row) ?? index} className="border-line border-t hover:bg-panel">
              {columns.map(({ title, cell, className }) => (
                <td key={title} className={clsx("h-9 px-3", className)}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
