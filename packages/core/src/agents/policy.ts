import type { Situation } from "./decide.ts";
import type { Decision } from "./episode.ts";

/** Who chooses an episode's actions. */
export interface Policy {
  decide(situation: Situation): Promise<Decision>;
  /** Whether to pass over an action that was already taken on the very same screen. */
  avoidRepeats: boolean;
  /** Actions not to take, by the key of their screen. */
  avoid?: ReadonlyMap<string, ReadonlySet<string>>;
}
