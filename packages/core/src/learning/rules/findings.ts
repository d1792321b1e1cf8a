import { breaksRule, rulesFor } from "../../agents/index.ts";
import type { MinedRule } from "./candidates.ts";
import { isFailure, isSuccess, type ReadEpisode, type Use } from "./uses.ts";

/** An episode, and the step that bears on a rule. */
export interface Case {
  episode: ReadEpisode;
  step: number;
}

/** What the rule matcher makes of a rule in the episodes that it applies to. */
export interface Findings {
  rule: MinedRule;
  /** The ids of those episodes' tasks. */
  tasks: string[];
  successes: ReadEpisode[];
  failures: ReadEpisode[];
  /** The successes that used the target, after a step at which the rule barred it. */
  waited: Case[];
  /** The failures that used the target. */
  reached: Case[];
  /** The failures that broke the rule. */
  broke: Case[];
}

const breaks =
  (rule: MinedRule) =>
  ({ element, observation }: Use): boolean =>
    breaksRule(element, observation, [rule]);

const usesTarget = ({ site, target }: MinedRule): ((use: Use) => boolean) =>
  breaks({ kind: "never", site, target });

function casesOf(
  episodes: readonly ReadEpisode[],
  bears: (use: Use, episode: ReadEpisode) => boolean,
): Case[] {
  return episodes.flatMap((episode) => {
    const use = episode.uses.find((each) => bears(each, episode));
    return use ? [{ episode, step: use.step }] : [];
  });
}

/** A rule that never bars anything, as over a list that starts with a value, says nothing. */
function wasBarred(rule: MinedRule, { step, element }: Use, { uses }: ReadEpisode): boolean {
  return uses.some(
    ({ step: earlier, observation }) =>
      earlier < step &&
      observation.screen.elements?.some(
        (then) =>
          then.id === element.id &&
          then.role === element.role &&
          breaksRule(then, observation, [rule]),
      ),
  );
}

/** Nothing if an episode broke the rule and still earned some reward. */
export function tryRule(rule: MinedRule, all: readonly ReadEpisode[]): Findings | undefined {
  const episodes = all.filter(({ task }) => rulesFor([rule], task).length > 0);
  if (episodes.some((each) => !isFailure(each) && each.uses.some(breaks(rule)))) return undefined;
  const [successes, failures] = [episodes.filter(isSuccess), episodes.filter(isFailure)];
  const isTarget = usesTarget(rule);
  return {
    rule,
    tasks: [...new Set(episodes.map(({ task }) => task))],
    successes,
    failures,
    waited: casesOf(successes, (use, episode) => isTarget(use) && wasBarred(rule, use, episode)),
    reached: casesOf(failures, isTarget),
    broke: casesOf(failures, breaks(rule)),
  };
}
