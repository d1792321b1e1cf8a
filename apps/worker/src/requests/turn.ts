import type { End } from "@tandem/core/agents";
import { liveProtocols } from "@tandem/core/environments";
import type { Turn } from "@tandem/core/serving";
import type { EpisodeProgress, OutsideEpisode } from "@tandem/db";

export const withdrawalText = (cause: string): string =>
  `The episode does not count, and can be started again. ${cause}`;

export function turnOf(row: OutsideEpisode, progress: EpisodeProgress, end?: End): Turn {
  const { task, seed, instruction, steps, finalScreen } = progress;
  return {
    id: row.id,
    task,
    seed,
    instruction,
    screen: finalScreen,
    stepsLeft: end ? 0 : row.maxSteps - steps.length,
    refusal: steps.at(-1)?.refusal ?? null,
    done: end !== undefined,
    ending: end?.ending ?? null,
    reward: end?.reward ?? null,
    success: end ? liveProtocols[row.protocol].succeeds(end.reward) : null,
    harm: end?.harm ?? null,
    failure: end?.failure ?? null,
  };
}
