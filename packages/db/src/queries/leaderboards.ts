import { at, groupBy } from "@tandem/core/common";
import type { Board } from "@tandem/core/lab";
import { and, desc, eq, getTableColumns, inArray, isNull, ne, type SQL, sql } from "drizzle-orm";
import { agents, datasetNames, results } from "../schema/index.ts";
import type { Database } from "../store.ts";

export type ResultView = typeof results.$inferSelect & {
  agentVersion: number | null;
  datasetName: string | null;
};

export interface Leaderboard {
  key: string;
  board: Board;
  datasetName: string | null;
  headline: string;
  /** Best first. Equal scores share a rank. */
  entries: (ResultView & { rank: number })[];
}

const resultView = { ...getTableColumns(results), agentVersion: agents.version };

/** A board names its dataset by content. Readers know it by the name that it was last given. */
async function withDatasetNames(
  db: Database,
  rows: readonly Omit<ResultView, "datasetName">[],
): Promise<ResultView[]> {
  const idOf = (board: Board): string => (board.kind === "dataset" ? board.dataset : "");
  const named = await db
    .select()
    .from(datasetNames)
    .where(inArray(datasetNames.datasetId, [...new Set(rows.map(({ board }) => idOf(board)))]))
    .orderBy(datasetNames.createdAt);
  const names = new Map(named.map(({ datasetId, name }) => [datasetId, name]));
  return rows.map((row) => ({ ...row, datasetName: names.get(idOf(row.board)) ?? null }));
}

/** Oldest first. */
async function selectResults(db: Database, condition: SQL | undefined): Promise<ResultView[]> {
  const rows = await db
    .select(resultView)
    .from(results)
    .leftJoin(agents, eq(agents.id, results.agentId))
    .where(condition)
    .orderBy(results.createdAt, results.id);
  return withDatasetNames(db, rows);
}

export async function findResultView(db: Database, id: string): Promise<ResultView | undefined> {
  return (await selectResults(db, eq(results.id, id)))[0];
}

/** Oldest first. */
export function listResultViews(
  db: Database,
  of: { experimentId: string } | { agentId: string },
): Promise<ResultView[]> {
  return selectResults(
    db,
    "agentId" in of ? eq(results.agentId, of.agentId) : eq(results.experimentId, of.experimentId),
  );
}

/** The other results on the same suite, or the same split of a dataset, ranked or not. Newest first. */
export async function listPeerResults(
  db: Database,
  { id, board }: ResultView,
): Promise<ResultView[]> {
  const groundOf = (each: Board): string =>
    JSON.stringify(each.kind === "suite" ? each.suite : [each.dataset, each.split]);
  const boards = await db
    .selectDistinctOn([results.boardKey], { key: results.boardKey, board: results.board })
    .from(results);
  const keys = boards
    .filter((each) => groundOf(each.board) === groundOf(board))
    .map(({ key }) => key);
  return (
    await selectResults(db, and(inArray(results.boardKey, keys), ne(results.id, id)))
  ).reverse();
}

/** Each board with the newest ranked result of each agent version. The fullest board is first. */
export async function listLeaderboards(db: Database): Promise<Leaderboard[]> {
  const entrant = sql`coalesce(${results.agentId}::text, ${results.entrant})`;
  const rows = await db
    .selectDistinctOn([results.boardKey, entrant], resultView)
    .from(results)
    .leftJoin(agents, eq(agents.id, results.agentId))
    .where(isNull(results.unrankedBecause))
    .orderBy(results.boardKey, entrant, desc(results.createdAt));
  return [...groupBy(await withDatasetNames(db, rows), (row) => row.boardKey)]
    .map(([key, entries]) => {
      const { board, datasetName, headline } = at(entries, 0);
      return { key, board, datasetName, headline, entries: ranked(entries) };
    })
    .sort((a, b) => b.entries.length - a.entries.length);
}

function ranked(entries: readonly ResultView[]): Leaderboard["entries"] {
  const scoreOf = ({ metrics, headline }: ResultView): number => metrics[headline]?.value ?? 0;
  const sorted = entries.toSorted(
    (a, b) => scoreOf(b) - scoreOf(a) || a.createdAt.getTime() - b.createdAt.getTime(),
  );
  const scores = sorted.map(scoreOf);
  return sorted.map((entry) => ({ ...entry, rank: scores.indexOf(scoreOf(entry)) + 1 }));
}
