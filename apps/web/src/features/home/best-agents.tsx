import { boardAddress, boardTitle } from "#features/results/board-names.ts";
import { metricName } from "#features/results/metric-names.ts";
import type { Api } from "#server/api/root.ts";
import { RateBar } from "#ui/bars.tsx";
import { counted } from "#ui/format.ts";
import type { HomeItem } from "./home-list.tsx";

const MOST_BOARDS = 5;

/** The leader of each of the first boards, since scores on different boards do not compare. */
export async function bestAgentsIn(api: Api): Promise<HomeItem[]> {
  const { items } = await api.leaderboards.list({ limit: MOST_BOARDS, top: 1 });
  return items.flatMap((board) =>
    board.entries.slice(0, 1).map(({ entrant, score, trainedOnThese }) => ({
      href: boardAddress(board.key),
      title: entrant,
      detail: [
        boardTitle(board),
        `${metricName(board.headline).toLowerCase()} under ${board.board.protocol}`,
        counted(board.entryCount, "entrant"),
        ...(trainedOnThese ? ["trained on these"] : []),
      ].join(" · "),
      aside: (
        <div className="w-36">
          <RateBar metric={score} />
        </div>
      ),
    })),
  );
}
