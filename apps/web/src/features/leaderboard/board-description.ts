import { liveProtocolNames, liveProtocols } from "@tandem/core/environments";
import type { SharedBoard } from "#server/leaderboards/schemas.ts";
import { counted } from "#ui/format.ts";

/** What a board's score means, for a reader who has never seen the lab. */
export function describeBoard({ board, entries }: SharedBoard): string {
  const size = entries[0]?.score.n ?? 0;
  if (board.kind === "dataset") {
    const told = board.level === "low" ? "the goal and what to do next" : "the goal";
    return `Each agent was shown the same ${counted(size, "recorded screen")}, told ${told}, and asked for its next action. Its score is how often that matched the recorded action.`;
  }
  const protocol = liveProtocolNames.find((name) => name === board.protocol);
  const { unit, count = 0 } = entries[0]?.score.resampled ?? {};
  const drawn = unit === "task" && count < size ? `, drawn from ${counted(count, "task")}` : "";
  return [
    `Each agent was given the same ${counted(size, "job")} to do in a web browser${drawn},`,
    board.attempts > 1
      ? `with up to ${board.attempts} attempts at each.`
      : "with one attempt at each.",
    protocol &&
      !liveProtocols[protocol].endsWhenSolved &&
      "It had to tell by itself when it was done.",
    "Its score is the share that an automatic check found solved.",
  ]
    .filter(Boolean)
    .join(" ");
}
