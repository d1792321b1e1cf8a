import { compareNames } from "@tandem/core/common";
import type { Query } from "../address.ts";
import type { Column } from "../table.tsx";

type Value = string | number | Date | null | undefined;

export interface ListColumn<Row> extends Column<Row> {
  /** Its name in the address. */
  key: string;
  /** In a list that is read whole: what it sorts by. A text is also searched. */
  value?(row: Row): Value;
  /** A number or a date: it stands to the right, and sorts from the greatest first. */
  quantity?: boolean;
  /** Unless it is given, it is shown until the reader hides it. */
  shown?: "always" | "on request";
}

export function chosenColumns<Row>(
  columns: readonly ListColumn<Row>[],
  query: Query = {},
): ListColumn<Row>[] {
  const keys = query.columns?.split(",");
  return columns.filter(
    ({ key, shown }) => shown === "always" || (keys?.includes(key) ?? shown !== "on request"),
  );
}

/** The address's `sort`, if it is one that an API with these keys takes. */
export function sortIn<Key extends string>(
  query: Query,
  keys: readonly Key[],
): Key | `-${Key}` | undefined {
  return keys.flatMap((key) => [key, `-${key}`] as const).find((sort) => sort === query.sort);
}

/** Whether each word of the address's search occurs in one of the texts, in any case. */
export function matchesSearch({ search = "" }: Query, texts: readonly Value[]): boolean {
  const all = texts
    .filter((text) => typeof text === "string")
    .join(" ")
    .toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word));
}

/** The rows that the address searches for, in its order. What lacks a value comes last either way. */
export function arrange<Row>(
  rows: readonly Row[],
  columns: readonly ListColumn<Row>[],
  query: Query,
): Row[] {
  const found = rows.filter((row) =>
    matchesSearch(
      query,
      columns.map(({ value }) => value?.(row)),
    ),
  );
  const value = columns.find(({ key }) => sortIn(query, [key]))?.value;
  if (!value) return found;
  const sign = query.sort?.startsWith("-") ? -1 : 1;
  return found.sort((one, other) => {
    const [a = null, b = null] = [value(one), value(other)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === "string" ? compareNames(a, String(b)) : Number(a) - Number(b));
  });
}

const ROWS_A_PAGE = 50;

/** The page of these rows that the address's `cursor` counts to. */
export function pageIn<Row>(
  rows: readonly Row[],
  query: Query,
): { items: Row[]; nextCursor: string | null } {
  const asked = Number.parseInt(query.cursor ?? "", 10);
  const start = asked > 0 && asked < rows.length ? asked : 0;
  const end = start + ROWS_A_PAGE;
  return { items: rows.slice(start, end), nextCursor: end < rows.length ? String(end) : null };
}
