import type { Situation } from "@tandem/core/agents";
import type { ServedDecision, ServingTraits } from "@tandem/core/serving";

/** An agent's models, wherever they run. */
export interface Models {
  name: string;
  version: number;
  avoidRepeats: boolean;
  hasCritic: boolean;
  traits: ServingTraits;
  choose(situation: Situation): Promise<ServedDecision>;
}
