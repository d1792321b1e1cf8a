import type { Situation } from "./decide.ts";
import type { Decision, PlayedStep } from "./episode.ts";

/** Who chooses an episode's actions. */
export interface Policy {
  /** Nothing if the work is done, though the agent does not say so. */
  decide(situation: Situation, steps: readonly PlayedStep[]): Promise<Decision | undefined>;
  /** Whether to pass over an action that was already taken on the very same screen. */
  avoidRepeats: boolean;
  /** Actions not to take, by the key of their screen. */
  avoid?: ReadonlyMap<string, ReadonlySet<string>>;
}
