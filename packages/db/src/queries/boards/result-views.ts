import type { Board, Origin } from "@tandem/core/scoring";
import { and, desc, eq, getTableColumns, inArray, ne, type SQL } from "drizzle-orm";
import { datasets } from "../../schema/datasets.ts";
import { agents } from "../../schema/models.ts";
import { results } from "../../schema/results.ts";
import { suiteVersions } from "../../schema/suites.ts";
import type { Database } from "../../store.ts";

export type ResultView = typeof results.$inferSelect & {
  agentVersion: number | null;
  origin: Origin;
  datasetName: string | null;
};

/** Without the parts that grow with the dataset or the suite. */
export type ResultSummary = Omit<ResultView, keyof typeof details>;

const { breakdowns, counts, warnings, ...brief } = getTableColumns(results);
const details = { breakdowns, counts, warnings };

/** To be selected from `results`, left joined with `agents`. */
export const summaryColumns = {
  ...brief,
  agentVersion: agents.version,
};

export function withOrigin<Row extends { agentId: string | null; board: Board }>(
  row: Row,
): Row & { origin: Origin } {
  if (row.agentId !== null) return { ...row, origin: "lab" };
  return { ...row, origin: row.board.kind === "dataset" ? "submitted" : "outside" };
}

/** A board names its dataset or own suite by content. Readers know them by the names they have now. */
export async function withBoardNames<Row extends { board: Board }>(
  db: Database,
  rows: readonly Row[],
): Promise<(Row & { datasetName: string | null })[]> {
  const idOf = (board: Board): string =>
    board.kind === "dataset" ? board.dataset : (board.suiteHash ?? "");
  const ids = [...new Set(rows.map(({ board }) => idOf(board)))];
  const titled = await db
    .select({ id: datasets.id, title: datasets.title })
    .from(datasets)
    .where(inArray(datasets.id, ids));
  const suites = await db
    .select({ id: suiteVersions.id, title: suiteVersions.name })
    .from(suiteVersions)
    .where(inArray(suiteVersions.id, ids));
  const names = new Map([...titled, ...suites].map(({ id, title }) => [id, title]));
  return rows.map((row) => {
    const { board } = row;
    const name = names.get(idOf(board)) ?? null;
    return board.kind === "dataset"
      ? { ...row, datasetName: name }
      : { ...row, board: { ...board, suite: name ?? board.suite }, datasetName: null };
  });
}

/** Oldest first. */
async function selectResults(db: Database, condition: SQL): Promise<ResultView[]> {
  const rows = await db
    .select({ ...summaryColumns, ...details })
    .from(results)
    .leftJoin(agents, eq(agents.id, results.agentId))
    .where(condition)
    .orderBy(results.createdAt, results.id);
  return withBoardNames(db, rows.map(withOrigin));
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
  { id, board }: ResultSummary,
): Promise<ResultSummary[]> {
  const groundOf = (each: Board): string =>
    JSON.stringify(each.kind === "suite" ? each.suite : [each.dataset, each.split]);
  const boards = await db
    .selectDistinctOn([results.boardKey], { key: results.boardKey, board: results.board })
    .from(results);
  const keys = (await withBoardNames(db, boards))
    .filter((each) => groundOf(each.board) === groundOf(board))
    .map(({ key }) => key);
  const rows = await db
    .select(summaryColumns)
    .from(results)
    .leftJoin(agents, eq(agents.id, results.agentId))
    .where(and(inArray(results.boardKey, keys), ne(results.id, id)))
    .orderBy(desc(results.createdAt), desc(results.id));
  return withBoardNames(db, rows.map(withOrigin));
}
