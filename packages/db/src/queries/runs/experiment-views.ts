import type { Status } from "@tandem/core/experiments";
import {
  and,
  arrayContains,
  asc,
  desc,
  eq,
  getTableColumns,
  gt,
  lt,
  type SQL,
  sql,
} from "drizzle-orm";
import { z } from "zod";
import { experiments, type LogLevel, logs } from "../../schema/experiments.ts";
import type { Database } from "../../store.ts";
import { eqIfGiven } from "../eq-if-given.ts";
import { type Page, type PageRequest, readCursor, toPage } from "../page.ts";
import type { Experiment } from "./experiments.ts";

type LogLine = typeof logs.$inferSelect;

interface ExperimentFilter {
  status?: Status;
  recipe?: string;
  tag?: string;
  /** Words, each of which must occur in its name, id, recipe, agent, tags, note or launcher's name. */
  search?: string;
  /** The archived runs, in place of the others. */
  archived?: boolean;
}

function mentions(word: string): SQL {
  const { name, id, recipe, agent, runTags, note, submittedBy } = experiments;
  const text = sql`concat_ws(' ', ${name}, ${recipe}, ${agent},
    array_to_string(${runTags}, ' '), ${note}, ${submittedBy})`;
  // An id holds many short words by chance.
  const startsId = word.length >= 8 ? sql`starts_with(${id}::text, ${word})` : sql`false`;
  return sql`(strpos(lower(${text}), lower(${word})) > 0 or ${startsId})`;
}

/** Newest first. */
export async function listExperiments(
  db: Database,
  {
    status,
    recipe,
    tag,
    search = "",
    archived = false,
    cursor,
    limit,
  }: PageRequest & ExperimentFilter,
): Promise<Page<Experiment>> {
  const { createdAt, id } = experiments;
  // A Date keeps only milliseconds, so a cursor made from one would skip rows.
  const microseconds = sql`(extract(epoch from ${createdAt}) * 1e6)::bigint`.mapWith(Number);
  const last = readCursor(cursor, z.tuple([z.int().nonnegative(), z.uuid()]));
  const rows = await db
    .select({ ...getTableColumns(experiments), microseconds })
    .from(experiments)
    .where(
      and(
        eq(experiments.archived, archived),
        tag === undefined ? undefined : arrayContains(experiments.runTags, [tag]),
        ...(search.match(/\S+/g) ?? []).map(mentions),
        status && eq(experiments.status, status),
        eqIfGiven(experiments.recipe, recipe),
        last &&
          sql`(${createdAt}, ${id}) <
            (timestamptz 'epoch' + ${last[0]} * interval '1 microsecond', ${last[1]})`,
      ),
    )
    .orderBy(desc(createdAt), desc(id))
    .limit(limit + 1);
  return toPage(rows, limit, (row) => [row.microseconds, row.id]);
}

export async function listLogLines(
  db: Database,
  experimentId: string,
  { first, level, cursor, limit }: PageRequest & { first: "oldest" | "newest"; level?: LogLevel },
): Promise<Page<LogLine>> {
  const last = readCursor(cursor, z.int());
  const [beyond, order] = first === "oldest" ? [gt, asc] : [lt, desc];
  const rows = await db
    .select()
    .from(logs)
    .where(
      and(
        eq(logs.experimentId, experimentId),
        level && eq(logs.level, level),
        last === undefined ? undefined : beyond(logs.id, last),
      ),
    )
    .orderBy(order(logs.id))
    .limit(limit + 1);
  return toPage(rows, limit, (line) => line.id);
}

export function listLogLinesAfter(
  db: Database,
  experimentId: string,
  lineId: number,
): Promise<LogLine[]> {
  return db
    .select()
    .from(logs)
    .where(and(eq(logs.experimentId, experimentId), gt(logs.id, lineId)))
    .orderBy(logs.id);
}
