import clsx from "clsx";
import type { ReactNode } from "react";

export interface Column<Row> {
  title: string;
  cell(row: Row): ReactNode;
  /** For the heading and its cells. */
  className?: string;
  /** In place of the title. */
  heading?: ReactNode;
  sorted?: "ascending" | "descending";
}

interface Properties<Row> {
  name: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  /** Needed where rows come, go or move while the page is open. */
  keyOf?(row: Row): string;
  /** On a phone, each row becomes a card of named values, so that nothing scrolls sideways. */
  stacked?: boolean;
}

export function Table<Row>({ name, columns, rows, keyOf, stacked }: Properties<Row>): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div tabIndex={0} className="card relative overflow-x-auto">
      <table
        aria-label={name}
        className={clsx("w-full whitespace-nowrap text-left", stacked && "stacked")}
      >
        <thead className="bg-panel text-muted text-xs">
          <tr>
            {columns.map(({ title, heading = title, sorted, className }) => (
              <th
                key={title}
                scope="col"
                aria-sort={sorted}
                className={clsx("h-8 px-3 font-medium", className)}
              >
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={keyOf?.(row) ?? index} className="border-line border-t hover:bg-panel">
              {columns.map(({ title, cell, className }) => (
                <td key={title} data-title={title} className={clsx("h-9 px-3", className)}>
                  {stacked ? (
                    <div className="max-sm:min-w-0 sm:contents">{cell(row)}</div>
                  ) : (
                    cell(row)
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
