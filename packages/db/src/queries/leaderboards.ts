import { at, groupBy } from "@tandem/core/common";
import type { Board } from "@tandem/core/lab";
import { desc, eq, getTableColumns, isNull, sql } from "drizzle-orm";
import { agents, results } from "../schema/index.ts";
import type { Database } from "../store.ts";

export type ResultView = typeof results.$inferSelect & { agentVersion: number | null };

export interface Leaderboard {
  key: string;
  board: Board;
  headline: string;
  /** Best first. Equal scores share a rank. */
  entries: (ResultView & { rank: number })[];
}

const resultView = { ...getTableColumns(results), agentVersion: agents.version };

export async function findResultView(db: Database, id: string): Promise<ResultView | undefined> {
  const [result] = await db
    .select(resultView)
    .from(results)
    .leftJoin(agents, eq(agents.id, results.agentId))
    .where(eq(results.id, id));
  return result;
}

/** Oldest first. */
export function listResultViews(
  db: Database,
  of: { experimentId: string } | { agentId: string },
): Promise<ResultView[]> {
  return db
    .select(resultView)
    .from(results)
    .leftJoin(agents, eq(agents.id, results.agentId))
    .where(
      "agentId" in of ? eq(results.agentId, of.agentId) : eq(results.experimentId, of.experimentId),
    )
    .orderBy(results.createdAt, results.id);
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
  return [...groupBy(rows, (row) => row.boardKey)]
    .map(([key, entries]) => {
      const { board, headline } = at(entries, 0);
      return { key, board, headline, entries: ranked(entries) };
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
