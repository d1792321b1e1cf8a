import type { Board } from "@tandem/core/lab";
import { counted } from "#ui/format.ts";

export function boardTitle(board: Board): string {
  return board.kind === "suite" ? board.suite : `${board.dataset}, ${board.split}`;
}

export function boardRules(board: Board): string {
  const rules =
    board.kind === "suite"
      ? [counted(board.attempts, "attempt")]
      : [`${board.level} level`, board.screenRule];
  return [`Protocol ${board.protocol} v${board.protocolVersion}`, ...rules]
    .filter(Boolean)
    .join(" · ");
}
