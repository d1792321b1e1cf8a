import { at, groupBy } from "@tandem/core/common";
import type { Board } from "@tandem/core/scoring";
import { and, desc, eq, isNull, type SQL, sql } from "drizzle-orm";
import { users } from "../../schema/accounts.ts";
import { experiments } from "../../schema/experiments.ts";
import { agents } from "../../schema/models.ts";
import { results } from "../../schema/results.ts";
import type { Store } from "../../store.ts";
import { type Page, type PageRequest, pageOf } from "../page.ts";
import { listFigures, type StoredFigure } from "./figures.ts";
import { summaryColumns, withBoardNames, withOrigin } from "./result-views.ts";
import { type Contender, type Standing, standings } from "./standings.ts";

export interface Leaderboard {
  key: string;
  board: Board;
  datasetName: string | null;
  headline: string;
  entryCount: number;
  /** Best first. */
  entries: Standing[];
  figures: StoredFigure[];
}

/** Its owner's name. That of its run's sender would be wrong for a result that another scored again. */
const submittedBy = sql<string>`coalesce(
  (select name from ${users} as member where member.id::text = ${results.owner}),
  substring(${results.owner} from ':(.+)'),
  (select submitted_by from ${experiments} as run where run.id = ${results.experimentId}))`;

/** For each board, the last submitted ranked result of each agent version or owner's name. The fullest is first. */
async function contendersWhere({ db }: Store, condition?: SQL): Promise<Contender[][]> {
  const sender = sql`case when ${results.agentId} is null then ${results.owner} end`;
  const entrant = [results.boardKey, results.agentId, results.entrant, sender];
  const rows = await db
    .selectDistinctOn(entrant, { ...summaryColumns, submittedBy })
    .from(results)
    .leftJoin(agents, eq(agents.id, results.agentId))
    .where(and(isNull(results.unrankedBecause), condition))
    .orderBy(...entrant, desc(results.submittedAt), desc(results.createdAt));
  return [...groupBy(rows.map(withOrigin), (row) => row.boardKey).values()].sort(
    (a, b) => b.length - a.length,
  );
}

async function rank(store: Store, boards: Contender[][], top?: number): Promise<Leaderboard[]> {
  const figures = await listFigures(
    store.db,
    boards.map((contenders) => at(contenders, 0).boardKey),
  );
  const ranked = boards.map(async (contenders) => {
    const { boardKey: key, board, headline } = at(contenders, 0);
    return {
      key,
      board,
      headline,
      entryCount: contenders.length,
      entries: await standings(store, contenders, top),
      figures: figures.filter(({ boardKey }) => boardKey === key),
    };
  });
  return withBoardNames(store.db, await Promise.all(ranked));
}

/** With `top`, only that many of each board's entries. */
export async function listLeaderboards(
  store: Store,
  { dataset, top, ...request }: PageRequest & { dataset?: string; top?: number },
): Promise<Page<Leaderboard>> {
  // Not in SQL, whose JSON operators fail on a document with a NUL in any of its texts.
  const wanted = ({ board }: Contender): boolean =>
    !dataset || (board.kind === "dataset" && board.dataset === dataset);
  const boards = await contendersWhere(store);
  const page = pageOf(
    boards.filter((contenders) => contenders.some(wanted)),
    request,
  );
  return { ...page, items: await rank(store, page.items, top) };
}

/** A board exists for as long as a result ranks on it. */
export async function findLeaderboard(store: Store, key: string): Promise<Leaderboard | undefined> {
  return (await rank(store, await contendersWhere(store, eq(results.boardKey, key))))[0];
}
