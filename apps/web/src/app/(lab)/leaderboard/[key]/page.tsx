import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { BoardView } from "#features/leaderboard/board-view.tsx";
import { FigureForm } from "#features/leaderboard/figure-form.tsx";
import { FigureTable } from "#features/leaderboard/figure-table.tsx";
import { Legend } from "#features/leaderboard/legend.tsx";
import { CreateLink } from "#features/leaderboard/share-buttons.tsx";
import { ShareList } from "#features/leaderboard/share-list.tsx";
import { boardAddress, boardTitle } from "#features/results/board-names.ts";
import { may } from "#server/auth/rights.ts";
import { allOf, found, openPage, pageApi } from "#server/page-api.ts";
import { API_ROOT } from "#server/rest/route.ts";
import type { PageProperties } from "#ui/address.ts";
import { Section } from "#ui/headings.tsx";

type Properties = PageProperties<{ key: string }>;

const load = cache(async (key: string) => found((await pageApi()).api.leaderboards.get({ key })));

export async function generateMetadata({ params }: Properties): Promise<Metadata> {
  return { title: boardTitle(await load((await params).key)) };
}

export default async function BoardPage(page: Properties): Promise<ReactNode> {
  const { api, caller, key, query } = await openPage(page);
  const leaderboard = await load(key);
  const manages = may(caller.role, "manage leaderboards");
  return (
    <>
      <BoardView
        leaderboard={leaderboard}
        parent={{ title: "Leaderboard", href: "/leaderboard" }}
        path={boardAddress(key)}
        query={query}
        route={`${API_ROOT}/leaderboards/${key}`}
      />
      <FigureTable leaderboard={leaderboard} removable={manages} />
      {manages && (
        <>
          <FigureForm boardKey={key} />
          <Section title="Sharing">
            <p className="text-muted">
              A link needs no account. It shows this board, with the entries that come later, and
              nothing else of the lab: no senders, tasks or breakdowns.
            </p>
            <ShareList
              shares={await allOf((request) => api.shares.list({ board: key, ...request }))}
            />
            <CreateLink boardKey={key} />
          </Section>
        </>
      )}
      <Legend boards={[leaderboard]} />
    </>
  );
}
