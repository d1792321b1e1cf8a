import { UNSPLIT } from "@tandem/core/experiments";
import type { Board } from "@tandem/core/scoring";
import { counted } from "#ui/format.ts";

export const shortId = (id: string): string => id.slice(0, 8);

export const boardAddress = (key: string): string => `/leaderboard/${key}`;

export function boardTitle({
  board,
  datasetName,
}: {
  board: Board;
  datasetName: string | null;
}): string {
  if (board.kind === "suite") {
    return board.attempts > 1 ? `${board.suite}, best of ${board.attempts} attempts` : board.suite;
  }
  const name = datasetName ?? shortId(board.dataset);
  return board.split === UNSPLIT ? `${name}, all steps` : `${name}, ${board.split} split`;
}

/** With the hash of the dataset or own suite, since a name may pass to other content. */
export function boardRules(board: Board): string {
  const rules =
    board.kind === "suite"
      ? [
          counted(board.attempts, "attempt"),
          ...(board.screenRule ? [board.screenRule] : []),
          ...(board.suiteHash ? [`suite ${shortId(board.suiteHash)}`] : []),
        ]
      : [
          `${board.level} level`,
          board.screenRule ?? "no screen rule",
          `dataset ${shortId(board.dataset)}`,
        ];
  return [`Protocol ${board.protocol} v${board.protocolVersion}`, ...rules].join(" · ");
}
