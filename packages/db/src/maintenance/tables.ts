import { pipeline } from "node:stream/promises";
import pg from "pg";
import copy from "pg-copy-streams";
import type { Connection } from "./connection.ts";

export interface DatabaseTable {
  name: string;
  columns: string[];
}

const PIECE_BYTES = 4 * 2 ** 20;
const NEWLINE = 0x0a;

const inOurSchema = (column: string): string =>
  `${column} = (select oid from pg_namespace where nspname = current_schema())`;

/** From PostgreSQL's catalogue, so that no table or column of any release can be left out. */
export async function listTables(session: Connection): Promise<DatabaseTable[]> {
  const { rows } = await session.query<DatabaseTable>(`
    select relname::text as name, array_agg(attname::text order by attnum) as columns
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where ${inOurSchema("relnamespace")} and relkind = 'r'
      and attnum > 0 and not attisdropped and attgenerated = ''
    group by relname order by relname`);
  return rows;
}

const target = ({ name, columns }: DatabaseTable): string =>
  `${pg.escapeIdentifier(name)} (${columns.map(pg.escapeIdentifier).join()})`;

/** A table as COPY's text, a line for each row, in pieces of whole lines. */
export async function* readRows(session: Connection, table: DatabaseTable): AsyncGenerator<Buffer> {
  const chunks: AsyncIterable<Buffer> = session.query(copy.to(`copy ${target(table)} to stdout`));
  let held: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    const end = bytes < PIECE_BYTES ? 0 : chunk.lastIndexOf(NEWLINE) + 1;
    if (end > 0) {
      yield Buffer.concat([...held, chunk.subarray(0, end)]);
      held = [];
      bytes = chunk.length - end;
    }
    held.push(chunk.subarray(end));
  }
  if (bytes > 0) yield Buffer.concat(held);
}

/** Adds a piece that `readRows` gave. */
export function writeRows(
  session: Connection,
  table: DatabaseTable,
  piece: Uint8Array,
): Promise<void> {
  return pipeline([piece], session.query(copy.from(`copy ${target(table)} from stdin`)));
}

/** Empties the tables, and lets `load` fill them in any order. Foreign keys are checked after. */
export async function loadTables(
  session: Connection,
  tables: readonly DatabaseTable[],
  load: () => Promise<void>,
): Promise<void> {
  // Only a superuser may switch the keys off, and a hosted database has none.
  const { rows: keys } = await session.query<{ remove: string; add: string }>(`
    select format('alter table %s drop constraint %I', conrelid::regclass, conname) as remove,
      format('alter table %s add constraint %I %s',
        conrelid::regclass, conname, pg_get_constraintdef(oid)) as add
    from pg_constraint where contype = 'f' and ${inOurSchema("connamespace")}`);
  for (const { remove } of keys) await session.query(remove);
  // A migration may have put rows there, which the backup has too.
  for (const { name } of tables) await session.query(`truncate ${pg.escapeIdentifier(name)}`);
  await load();
  for (const { add } of keys) await session.query(add);
}

/** Where each counter of row ids stands. */
export async function readSequences(session: Connection): Promise<Record<string, string>> {
  const { rows } = await session.query<{ name: string; value: string }>(`
    select sequencename as name, last_value::text as value from pg_sequences
    where schemaname = current_schema() and last_value is not null`);
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]));
}

/** Sets the counters that belong to these tables. */
export async function writeSequences(
  session: Connection,
  tables: readonly DatabaseTable[],
  values: Record<string, string>,
): Promise<void> {
  await session.query(
    `select setval(objid::regclass, value::bigint)
    from json_each_text($1) join pg_depend on objid = to_regclass(quote_ident(key))
      join pg_class on pg_class.oid = refobjid
    where classid = 'pg_class'::regclass and refclassid = classid and relname = any($2)`,
    [JSON.stringify(values), tables.map(({ name }) => name)],
  );
}
