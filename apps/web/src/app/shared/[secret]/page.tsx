import type { Metadata } from "next";
import { connection } from "next/server";
import { cache, type ReactNode } from "react";
import { BoardView } from "#features/leaderboard/board-view.tsx";
import { FigureTable } from "#features/leaderboard/figure-table.tsx";
import { Legend } from "#features/leaderboard/legend.tsx";
import { boardRules, boardTitle } from "#features/results/board-names.ts";
import { requireSharedBoard } from "#server/leaderboards/find.ts";
import { found } from "#server/page-api.ts";
import { API_ROOT } from "#server/rest/route.ts";
import { services } from "#server/services.ts";
import { type PageProperties, queryOf } from "#ui/address.ts";

type Properties = PageProperties<{ secret: string }>;

const load = cache(async (secret: string) => {
  // Never from Next's cache: a revoked link must stop at once.
  await connection();
  return found(requireSharedBoard(services().store, secret));
});

export async function generateMetadata({ params }: Properties): Promise<Metadata> {
  return { title: boardTitle(await load((await params).secret)) };
}

export default async function SharedBoardPage(page: Properties): Promise<ReactNode> {
  const [{ secret }, query] = await Promise.all([page.params, queryOf(page)]);
  const leaderboard = await load(secret);
  const path = `/shared/${secret}`;
  return (
    <>
      <BoardView leaderboard={leaderboard} path={path} query={query} route={API_ROOT + path} />
      <FigureTable leaderboard={leaderboard} />
      <Legend boards={[leaderboard]} />
      <details className="text-muted text-xs">
        <summary className="w-fit cursor-pointer">The exact rules, to repeat the test</summary>
        <p className="wrap-anywhere mt-1">{boardRules(leaderboard.board)}</p>
      </details>
    </>
  );
}
