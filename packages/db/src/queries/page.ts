import { InputError } from "@tandem/core/common";
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { z } from "zod";

export interface PageRequest {
  cursor?: string;
  limit: number;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** The sort key of the last row that the client has seen. */
export function readCursor<Key>(cursor: string | undefined, key: z.ZodType<Key>): Key | undefined {
  if (cursor === undefined) return undefined;
  try {
    return key.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw InputError.at("cursor", "is not a `nextCursor` that this list gave.");
  }
}

export function writeCursor(key: unknown): string {
  return Buffer.from(JSON.stringify(key)).toString("base64url");
}

/** `rows` are fetched with `limit + 1`: the extra one shows that another page follows. */
export function toPage<Row>(rows: Row[], limit: number, keyOf: (row: Row) => unknown): Page<Row> {
  const items = rows.slice(0, limit);
  const last = rows.length > limit ? items.at(-1) : undefined;
  return { items, nextCursor: last === undefined ? null : writeCursor(keyOf(last)) };
}

/** A page of a short list that is read whole. */
export function pageOf<Item>(all: readonly Item[], { cursor, limit }: PageRequest): Page<Item> {
  const start = readCursor(cursor, z.int().nonnegative()) ?? 0;
  return toPage(all.slice(start, start + limit + 1), limit, () => start + limit);
}

export const cursorText = z.string().refine((text) => !text.includes("\0"));

/** A list's own keys, and each with a minus for the other way round. */
export type Sort<Key extends string> = Key | `-${Key}`;

/** For `orderBy`. What lacks a value comes last either way. */
export function orderOf<Key extends string>(
  sort: Sort<NoInfer<Key>>,
  values: Record<Key, SQLWrapper>,
): SQL {
  const [, value] =
    Object.entries<SQLWrapper>(values).find(([key]) => [key, `-${key}`].includes(sort)) ?? [];
  return sql`${value} ${sort.startsWith("-") ? sql`desc` : sql`asc`} nulls last`;
}

/** A page of a query in an order that the client chose, whose cursor counts rows. */
export async function pageByOffset<Row>(
  query: { limit(count: number): { offset(count: number): PromiseLike<Row[]> } },
  { cursor, limit }: PageRequest,
): Promise<Page<Row>> {
  const start = readCursor(cursor, z.int32().nonnegative()) ?? 0;
  return toPage(await query.limit(limit + 1).offset(start), limit, () => start + limit);
}
