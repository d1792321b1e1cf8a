import {
  breaksRule,
  type Label,
  type ObservedStep,
  type Rule,
  rulesFor,
  siteOf,
} from "../../agents/index.ts";
import { groupBy, type Random } from "../../common/index.ts";
import {
  type Action,
  actionValue,
  hasState,
  needsTarget,
  placeOf,
  referenceElement,
} from "../../gui/index.ts";
import { WordQuery } from "../../heuristics/index.ts";

type Negative = Pick<Label, "action" | "kind" | "altered">;

/** The reference action as a plan would come to it: with the place of its element. */
function placedAction({ step }: ObservedStep): Action {
  const element = needsTarget(step) ? referenceElement(step) : undefined;
  return element ? { ...placeOf(element), ...step.action } : step.action;
}

/**
 * The right action under another episode's instruction and history: another task's, or one
 * stitched on from the same task. Only where the own instruction names the action's value or
 * target and the other does not, since "Submit" may be right under both.
 */
function easyNegative(observed: ObservedStep, other: ObservedStep): Negative | undefined {
  const { step, observation } = observed;
  const target = referenceElement(step);
  const [own, foreign] = [observation, other.observation].map(
    ({ instruction }) => new WordQuery(instruction),
  );
  const names = [actionValue(step.action), target?.text, target?.label].filter((name) =>
    own?.mentionOf(name),
  );
  if (names.length === 0 || names.some((name) => foreign?.mentionOf(name))) return undefined;
  const { instruction, history, historyTargets } = other.observation;
  return {
    action: placedAction(observed),
    kind: "easy",
    altered: { instruction, history: [...history], historyTargets, site: siteOf(other.step) },
  };
}

/** A press on a control that a rule forbids now. Where no rule bites, the same action on a like element. */
function hardNegative(
  observed: ObservedStep,
  rules: readonly Rule[],
  random: Random,
): Negative | undefined {
  const { step, observation } = observed;
  const target = referenceElement(step);
  const positives = step.target?.elements ?? [];
  const others = (observation.screen.elements ?? []).filter(
    (element) =>
      element !== target &&
      !positives.includes(element.id ?? "") &&
      (element.box || element.id !== undefined),
  );
  const forbidden = others.filter(
    (element) => hasState(element, "clickable") && breaksRule(element, observation, rules),
  );
  if (forbidden.length > 0)
    return { action: { type: "click", ...placeOf(random.pick(forbidden)) }, kind: "hard" };

  const { action } = step;
  const likes = others.filter(({ role }) => target && role === target.role);
  if (likes.length === 0 || !needsTarget(step) || action.type === "drag") return undefined;
  const place = placeOf(random.pick(likes));
  return {
    action: { ...action, ...{ point: undefined, element: undefined }, ...place },
    kind: "hard",
  };
}

/** Each reference action as a positive, with an easy and a hard negative where they can be made. */
export function demonstrationLabels(
  steps: readonly ObservedStep[],
  rules: readonly Rule[],
  random: Random,
): Label[] {
  const bySite = groupBy(steps, ({ step }) => siteOf(step));
  return steps.flatMap((observed): Label[] => {
    const { episode, index } = observed.step;
    const site = siteOf(observed.step);
    const other = random.pick(random.next() < 0.5 ? steps : (bySite.get(site) ?? steps));
    const negatives = [
      easyNegative(observed, other),
      hardNegative(observed, rulesFor(rules, site), random),
    ];
    return [
      {
        episode,
        index,
        action: placedAction(observed),
        right: true,
        source: "dataset",
        kind: "demonstration",
      },
      ...negatives.flatMap((negative): Label[] =>
        negative ? [{ episode, index, ...negative, right: false, source: "checker" }] : [],
      ),
    ];
  });
}

/** Whole episodes at random, until each site has `stepsPerSite` steps. */
export function pickEpisodes(
  steps: readonly ObservedStep[],
  stepsPerSite: number,
  random: Random,
): string[] {
  const taken = new Map<string | undefined, number>();
  const episodes = [...groupBy(steps, ({ step }) => step.episode)].sort(([a], [b]) =>
    a < b ? -1 : 1,
  );
  return random.shuffled(episodes).flatMap(([episode, own]) => {
    const site = own[0] && siteOf(own[0].step);
    const count = taken.get(site) ?? 0;
    if (count >= stepsPerSite) return [];
    taken.set(site, count + own.length);
    return [episode];
  });
}
