import type { Status } from "@tandem/core/experiments";
import {
  and,
  arrayContains,
  asc,
  desc,
  eq,
  getTableColumns,
  gt,
  inArray,
  lt,
  type SQL,
  type SQLWrapper,
  sql,
} from "drizzle-orm";
import { z } from "zod";
import { experiments, type LogLevel, logs } from "../../schema/experiments.ts";
import type { Database } from "../../store.ts";
import { eqIfGiven } from "../eq-if-given.ts";
import {
  orderOf,
  type Page,
  type PageRequest,
  pageByOffset,
  readCursor,
  type Sort,
  toPage,
} from "../page.ts";
import { type Experiment, targetName } from "./experiments.ts";

type LogLine = typeof logs.$inferSelect;

const { id, name, recipe, agent, status, submittedBy, createdAt } = experiments;

export const experimentSortKeys = [
  "name",
  "status",
  "recipe",
  "agent",
  "target",
  "result",
  "seconds",
  "submittedBy",
  "createdAt",
] as const;

const sortValues: Record<(typeof experimentSortKeys)[number], SQLWrapper> = {
  ...{ status, recipe, createdAt },
  name: sql`lower(${name})`,
  agent: sql`lower(${agent})`,
  target: sql`lower(${targetName})`,
  submittedBy: sql`lower(${submittedBy})`,
  // The first metric. A sweep's are only those of its first variant, and its page shows none.
  result: sql`case when strpos(${experiments.settings}::text, '"sweep":{') = 0 then
    (select (value ->> 'value')::float from json_each(${experiments.metrics}) limit 1) end`,
  seconds: sql`extract(epoch from ${experiments.finishedAt} - ${experiments.startedAt})
    - ${experiments.pausedSeconds}`,
};

interface ExperimentRequest extends PageRequest {
  status?: Status;
  recipe?: string;
  tag?: string;
  agent?: string;
  /** A dataset's or a suite's name. */
  target?: string;
  submittedBy?: string;
  /** Words, each of which must occur in its name, id, recipe, agent, target, tags, note or launcher's name. */
  search?: string;
  /** The archived runs, in place of the others. */
  archived?: boolean;
  sort?: Sort<keyof typeof sortValues>;
}

function mentions(word: string): SQL {
  const text = sql`concat_ws(' ', ${name}, ${recipe}, ${agent}, ${targetName},
    array_to_string(${experiments.runTags}, ' '), ${experiments.note}, ${submittedBy})`;
  // An id holds many short words by chance.
  const startsId = word.length >= 8 ? sql`starts_with(${id}::text, ${word})` : sql`false`;
  return sql`(strpos(lower(${text}), lower(${word})) > 0 or ${startsId})`;
}

/** Without `sort`, newest first. */
export async function listExperiments(
  db: Database,
  request: ExperimentRequest,
): Promise<Page<Experiment>> {
  const { tag, target, search = "", archived = false, sort, cursor, limit } = request;
  // A Date keeps only milliseconds, so a cursor made from one would skip rows.
  const microseconds = sql`(extract(epoch from ${createdAt}) * 1e6)::bigint`.mapWith(Number);
  const last = sort ? undefined : readCursor(cursor, z.tuple([z.int().nonnegative(), z.uuid()]));
  const query = db
    .select({ ...getTableColumns(experiments), microseconds })
    .from(experiments)
    .where(
      and(
        eq(experiments.archived, archived),
        tag === undefined ? undefined : arrayContains(experiments.runTags, [tag]),
        target === undefined ? undefined : eq(targetName, target),
        ...(search.match(/\S+/g) ?? []).map(mentions),
        request.status && eq(status, request.status),
        eqIfGiven(recipe, request.recipe),
        eqIfGiven(agent, request.agent),
        eqIfGiven(submittedBy, request.submittedBy),
        last &&
          sql`(${createdAt}, ${id}) <
            (timestamptz 'epoch' + ${last[0]} * interval '1 microsecond', ${last[1]})`,
      ),
    )
    .orderBy(...(sort ? [orderOf(sort, sortValues)] : []), desc(createdAt), desc(id));
  if (sort) return pageByOffset(query, request);
  return toPage(await query.limit(limit + 1), limit, (row) => [row.microseconds, row.id]);
}

/** The present name of each run's dataset or suite, and who launched it, by the run's id. */
export async function describeRuns(
  db: Database,
  ids: readonly string[],
): Promise<Map<string, { target: string | null; submittedBy: string }>> {
  const rows = await db
    .select({ id, target: targetName, submittedBy })
    .from(experiments)
    .where(inArray(id, ids));
  return new Map(rows.map((row) => [row.id, row]));
}

/** The values that runs have, for the filters of their list. */
export async function listRunFacets(
  db: Database,
): Promise<Record<"agents" | "targets" | "senders", string[]>> {
  async function valuesOf(column: SQLWrapper): Promise<string[]> {
    const rows = await db
      .selectDistinct({ value: sql<string | null>`${column}` })
      .from(experiments);
    return rows.flatMap(({ value }) => value ?? []).sort();
  }
  return {
    agents: await valuesOf(agent),
    targets: await valuesOf(targetName),
    senders: await valuesOf(submittedBy),
  };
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
