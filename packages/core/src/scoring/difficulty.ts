import { groupBy } from "../common/index.ts";
import type { LiveProtocolName, Suite } from "../environments/index.ts";
import { type EpisodeOutcomeRecord, scoreOutcomes } from "./live.ts";
import type { Score } from "./score.ts";

/** The score of live episodes, with each metric by difficulty too if their suite grades its tasks. */
export function scoreByDifficulty(
  protocol: LiveProtocolName,
  outcomes: readonly EpisodeOutcomeRecord[],
  difficulties: Suite["difficulties"] = {},
): Score {
  const score = scoreOutcomes(protocol, outcomes);
  const graded = [...groupBy(outcomes, ({ task }) => difficulties[task])].flatMap(([level, own]) =>
    level === undefined ? [] : [[level, scoreOutcomes(protocol, own).metrics]],
  );
  if (graded.length === 0) return score;
  return { ...score, breakdowns: { difficulty: Object.fromEntries(graded), ...score.breakdowns } };
}
