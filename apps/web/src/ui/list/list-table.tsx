import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { type Query, withQuery } from "../address.ts";
import { EmptyState } from "../empty-state.tsx";
import { Pager } from "../pager.tsx";
import { type Column, Table } from "../table.tsx";
import { ColumnPicker } from "./column-picker.tsx";
import { arrange, chosenColumns, type ListColumn, pageIn } from "./list-column.ts";
import { SearchField } from "./search-field.tsx";

/** The page that a list is on, whose address keeps its search, order and columns. */
export interface ListPlace {
  path: string;
  query: Query;
}

interface Properties<Row> extends ListPlace {
  name: string;
  columns: readonly ListColumn<Row>[];
  keyOf(row: Row): string;
  /** What a search looks in. Without it there is none. */
  searches?: string;
  filters?: ReactNode;
  /** Between the controls and the table. */
  notice?: ReactNode;
  /** False for columns that fit a phone by themselves. */
  stacked?: boolean;
}

export function aligned<Row>(column: ListColumn<Row>): Column<Row> {
  return { ...column, className: clsx(column.className, column.quantity && "text-right") };
}

function sortable<Row>(column: ListColumn<Row>, { path, query }: ListPlace): Column<Row> {
  const { key, title, quantity } = column;
  const sorted =
    query.sort === key ? "ascending" : query.sort === `-${key}` ? "descending" : undefined;
  const descends = sorted ? sorted === "ascending" : quantity;
  const Arrow = sorted === "ascending" ? ArrowUp : ArrowDown;
  const heading = (
    <Link
      href={withQuery(path, { ...query, sort: descends ? `-${key}` : key, cursor: undefined })}
      prefetch={false}
      scroll={false}
      aria-label={`Sort by ${title}`}
      className={clsx(
        "inline-flex min-h-6 items-center gap-1 hover:text-ink",
        sorted && "text-ink",
      )}
    >
      {title}
      {sorted && <Arrow size={12} />}
    </Link>
  );
  return { ...aligned(column), heading, sorted };
}

/** One page of a list that the API has searched and sorted. `sortKeys` are the columns that it sorts by. */
export function ListTable<Row>(
  properties: Properties<Row> & {
    page: { items: readonly Row[]; nextCursor: string | null };
    sortKeys: readonly string[];
  },
): ReactNode {
  const {
    name,
    columns,
    keyOf,
    path,
    query,
    page,
    sortKeys,
    searches,
    stacked = true,
  } = properties;
  const chosen = chosenColumns(columns, query);
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <div className="flex flex-wrap gap-2">
        {searches && <SearchField {...{ path, query, name, searches }} />}
        {properties.filters}
        <ColumnPicker
          {...{ path, query }}
          columns={columns.map(({ key, title, shown }) => ({
            key,
            title,
            isFixed: shown === "always",
          }))}
          chosen={chosen.map(({ key }) => key)}
        />
      </div>
      {properties.notice}
      {page.items.length > 0 ? (
        <Table
          {...{ name, keyOf, stacked }}
          rows={page.items}
          columns={chosen.map((column) =>
            sortKeys.includes(column.key) ? sortable(column, properties) : aligned(column),
          )}
        />
      ) : (
        <EmptyState title="Nothing matches">Try other words or filters.</EmptyState>
      )}
      <Pager path={path} query={query} nextCursor={page.nextCursor} />
    </div>
  );
}

/** A list that is short enough to be read whole, and searched and sorted here by its columns' values. */
export function WholeList<Row>({
  rows,
  ...list
}: Properties<Row> & { rows: readonly Row[] }): ReactNode {
  const { columns, query } = list;
  return (
    <ListTable
      {...list}
      page={pageIn(arrange(rows, columns, query), query)}
      sortKeys={columns.flatMap(({ key, value }) => (value ? key : []))}
    />
  );
}
