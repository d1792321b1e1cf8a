import { wholeNumber } from "../format.ts";
import { Moment } from "../moment.tsx";
import type { ListColumn } from "./list-column.ts";

/** A column of plain text, which is cut short where it is long. */
export function textColumn<Row>(
  key: string,
  title: string,
  value: (row: Row) => string | null | undefined,
): ListColumn<Row> {
  return {
    ...{ key, title, value },
    className: "max-w-44 truncate text-muted",
    cell: (row) => value(row) && <span title={value(row) ?? undefined}>{value(row)}</span>,
  };
}

export function countColumn<Row>(
  key: string,
  title: string,
  value: (row: Row) => number,
): ListColumn<Row> {
  return { key, title, value, quantity: true, cell: (row) => wholeNumber(value(row)) };
}

export function dateColumn<Row>(
  title: string,
  value: (row: Row) => Date | undefined,
): ListColumn<Row> {
  return {
    ...{ key: "createdAt", title, value, quantity: true },
    className: "text-muted",
    cell(row) {
      const at = value(row);
      return at && <Moment at={at} />;
    },
  };
}
