import type { ReactNode } from "react";
import { LaunchLink } from "#features/experiments/launch-link.tsx";
import { BoardTable, TOP_ENTRIES } from "#features/leaderboard/board-table.tsx";
import { Legend } from "#features/leaderboard/legend.tsx";
import { ShareList } from "#features/leaderboard/share-list.tsx";
import { may } from "#server/auth/rights.ts";
import { allOf, found, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading, Section } from "#ui/headings.tsx";
import { Pager } from "#ui/pager.tsx";

export const metadata = { title: "Leaderboard" };

export default async function LeaderboardPage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  const [{ items, nextCursor }, shares] = await Promise.all([
    found(api.leaderboards.list({ cursor: query.cursor, limit: 10, top: TOP_ENTRIES })),
    may(caller.role, "manage leaderboards") ? allOf(api.shares.list) : [],
  ]);
  return (
    <>
      <AutoRefresh seconds={10} />
      <PageHeading title="Leaderboard">
        Complete results rank together when they share their tasks or steps and their rules. Each
        agent version shows its newest.
      </PageHeading>
      {items.map((leaderboard) => (
        <BoardTable key={leaderboard.key} leaderboard={leaderboard} />
      ))}
      {items.length === 0 && (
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
      {items.length > 0 && <Legend />}
    </>
  );
}
