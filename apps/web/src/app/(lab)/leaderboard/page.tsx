import type { ReactNode } from "react";
import { LaunchLink } from "#features/experiments/launch-link.tsx";
import { BoardTable } from "#features/leaderboard/board-table.tsx";
import { found, pageApi } from "#server/page-api.ts";
import { type PageProperties, queryOf } from "#ui/address.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading } from "#ui/headings.tsx";
import { Pager } from "#ui/pager.tsx";

export const metadata = { title: "Leaderboard" };

export default async function LeaderboardPage(page: PageProperties): Promise<ReactNode> {
  const [{ api }, query] = await Promise.all([pageApi(), queryOf(page)]);
  const { items, nextCursor } = await found(
    api.leaderboards.list({ cursor: query.cursor, limit: 20 }),
  );
  return (
    <>
      <AutoRefresh seconds={10} />
      <PageHeading title="Leaderboard">
        Results rank together only under the same tasks or steps and the same rules. Each agent
        version shows its newest result.
      </PageHeading>
      {items.map((leaderboard) => (
        <BoardTable key={leaderboard.key} leaderboard={leaderboard} />
      ))}
      {items.length === 0 ? (
        <EmptyState title="Nothing is ranked yet" action={<LaunchLink>New experiment</LaunchLink>}>
          Train an agent, or evaluate one with the default seeds, and its result appears here.
        </EmptyState>
      ) : (
        <p className="text-muted text-xs">
          An agent marked “trained on” learned from the board's own tasks or split, so its score
          does not show how it does on new ones. “Submitted” predictions were made elsewhere and
          scored here: the lab cannot know what they were trained on.
        </p>
      )}
      <Pager path="/leaderboard" query={query} nextCursor={nextCursor} />
    </>
  );
}
