import type { Episode, Observation } from "../../agents/index.ts";
import { FULL_REWARD } from "../../environments/index.ts";
import { type Action, type Element, elementOf } from "../../gui/index.ts";

export type StoredEpisode = Episode & { id: string };

/** An action on an element, with what the rule matcher is given for it. */
export interface Use {
  /** From 0. */
  step: number;
  action: Action;
  element: Element;
  observation: Observation;
  refused: boolean;
}

export interface ReadEpisode extends StoredEpisode {
  uses: Use[];
}

export function withUses(episode: StoredEpisode): ReadEpisode {
  const { instruction, steps } = episode;
  const uses = steps.flatMap(({ action, screen, refusal }, step) => {
    const element = action && elementOf(action, screen.elements ?? []);
    if (!element) return [];
    const history = steps.slice(0, step).flatMap((earlier) => earlier.action ?? []);
    const observation = { instruction, screen, history };
    return [{ step, action, element, observation, refused: refusal !== undefined }];
  });
  return { ...episode, uses };
}

export const isSuccess = ({ reward }: Pick<Episode, "reward">): boolean => reward >= FULL_REWARD;

/** Partial credit is neither, since some protocols pass it. */
export const isFailure = ({ reward }: Pick<Episode, "reward">): boolean => reward <= 0;
