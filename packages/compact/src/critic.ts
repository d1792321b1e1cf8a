import {
  breaksRule,
  type Critic,
  type CriticRequest,
  type Critique,
  toAction,
} from "@tandem/core/agents";
import { sum } from "@tandem/core/common";
import { type Action, actionKey, elementOf } from "@tandem/core/gui";
import type { Cell, LogProbabilities } from "./batch.ts";
import { cellsOf, criticScene } from "./features/critic-scene.ts";
import { takesValue } from "./features/values.ts";
import type { LoadedModel } from "./inference.ts";
import { Policy } from "./policy.ts";

/**
 * The network shares one unit of belief among a screen's actions, and a score is the square root
 * of an action's share: so up to four actions that are equally right can all be accepted.
 */
export const SCORE_POWER = 0.5;

/** What is left of a score when the value is none that the network can read: a doubt, not a veto. */
const UNKNOWN_VALUE = 0.6;

export function scoreOf(cells: readonly Cell[], logProbability: LogProbabilities): number {
  return Math.exp(SCORE_POWER * sum(cells.map(logProbability)));
}

/** Scores all of a step's candidates in one pass. Its correction is the action that it scores highest. */
export class CompactCritic implements Critic {
  constructor(private readonly model: LoadedModel) {}

  async review(requests: readonly CriticRequest[]): Promise<Critique[][]> {
    const { model } = this;
    const critiques: Critique[][] = [];
    for (const { observation, actions, rules } of requests) {
      const scene = await criticScene(observation, rules, model.card);
      const logProbability = await model.read(model.encode(scene.scene));
      const favourites = new Policy(model.card, scene, logProbability)
        .best(2)
        .flatMap((plan) => toAction(plan, plan.intended) ?? []);
      // A network learns to heed rules, but skills do not.
      const isBarred = (action: Action): boolean => {
        const element = model.card.skillSet && elementOf(action, observation.screen.elements ?? []);
        return element !== undefined && breaksRule(element, observation, rules);
      };
      critiques.push(
        actions.map((action) => {
          const cells = isBarred(action) ? undefined : cellsOf(action, scene, model.card);
          const isWhole = scene.subjects.some(
            ({ item, suggested }) => suggested && item === cells?.[0]?.item,
          );
          const unjudged = cells?.length === 1 && takesValue(action.type) && !isWhole;
          const score = cells ? scoreOf(cells, logProbability) * (unjudged ? UNKNOWN_VALUE : 1) : 0;
          if (score >= 0.5) return { score, accepted: true };
          return {
            score,
            accepted: false,
            correction: favourites.find(
              (other) => actionKey(other) !== actionKey(action) && !isBarred(other),
            ),
          };
        }),
      );
    }
    return critiques;
  }
}
