import type { Page } from "@tandem/db";
import type { ReactNode } from "react";
import { LaunchLink } from "#features/experiments/launch-link.tsx";
import { BoardTable, TOP_ENTRIES } from "#features/leaderboard/board-table.tsx";
import { Legend } from "#features/leaderboard/legend.tsx";
import { ShareList } from "#features/leaderboard/share-list.tsx";
import { boardTitle } from "#features/results/board-names.ts";
import type { Api } from "#server/api/root.ts";
import { may } from "#server/auth/rights.ts";
import type { LeaderboardView } from "#server/leaderboards/schemas.ts";
import { allOf, found, openPage } from "#server/page-api.ts";
import type { PageProperties, Query } from "#ui/address.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading, Section } from "#ui/headings.tsx";
import { matchesSearch, pageIn } from "#ui/list/list-column.ts";
import { SearchField } from "#ui/list/search-field.tsx";
import { Pager } from "#ui/pager.tsx";

export const metadata = { title: "Leaderboard" };

async function searchBoards(api: Api, query: Query): Promise<Page<LeaderboardView>> {
  const boards = await allOf((request) => api.leaderboards.list({ ...request, top: TOP_ENTRIES }));
  const matches = (board: LeaderboardView): boolean =>
    matchesSearch(query, [boardTitle(board), ...board.entries.map(({ entrant }) => entrant)]);
  return pageIn(boards.filter(matches), query);
}

export default async function LeaderboardPage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  const [{ items, nextCursor }, shares] = await Promise.all([
    query.search
      ? searchBoards(api, query)
      : found(api.leaderboards.list({ cursor: query.cursor, limit: 10, top: TOP_ENTRIES })),
    may(caller.role, "manage leaderboards") ? allOf(api.shares.list) : [],
  ]);
  return (
    <>
      <AutoRefresh seconds={10} />
      <PageHeading title="Leaderboard">
        Complete results rank together when they share their tasks or steps and their rules. Each
        agent version shows its newest.
      </PageHeading>
      {(items.length > 1 || query.search) && (
        <SearchField
          path="/leaderboard"
          query={query}
          name="Leaderboards"
          searches="boards, top agents"
        />
      )}
      {items.map((leaderboard) => (
        <BoardTable key={leaderboard.key} leaderboard={leaderboard} />
      ))}
      {items.length === 0 && query.search && (
        <EmptyState title="No board matches">Try other words.</EmptyState>
      )}
      {items.length === 0 && !query.search && (
        <EmptyState title="Nothing is ranked yet" action={<LaunchLink>New experiment</LaunchLink>}>
          Train an agent, or evaluate one with the default seeds, and its result appears here.
        </EmptyState>
      )}
      <Pager path="/leaderboard" query={query} nextCursor={nextCursor} />
      {shares.length > 0 && (
        <Section title="Shared links" aside="Each shows one board to anyone who has it">
          <ShareList shares={shares} named />
        </Section>
      )}
      {items.length > 0 && <Legend boards={items} />}
    </>
  );
}
