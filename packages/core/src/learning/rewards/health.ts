import { mean } from "../../common/index.ts";
import { isFlat } from "./grpo.ts";
import type { JudgedPlan } from "./plan-reward.ts";

interface GroupHealth {
  reward: number;
  /** The shares of groups whose rewards are all equal, and so teach nothing. */
  flatRight: number;
  flatWrong: number;
  /** The share of groups that are all wrong and hold one plan only. */
  alikeAndWrong: number;
  /** Among the groups whose plans aim at different places, the share that is flat all the same. */
  indifferent: number;
}

/** A planner that is nearly always right leaves too few such groups to judge the reward by. */
const FEWEST_VARIED_GROUPS = 20;

const earnsAlike = (group: readonly JudgedPlan[]): boolean =>
  isFlat(group.map(({ reward }) => reward));

/** A flat group is right when most of the grounders' weight hits. */
const isRight = (group: readonly JudgedPlan[]): boolean =>
  mean(group.map(({ reward }) => reward)) > 0.5;

const distinct = (group: readonly JudgedPlan[], keyOf: (judged: JudgedPlan) => unknown): number =>
  new Set(group.map((judged) => JSON.stringify(keyOf(judged)))).size;

export function groupHealth(groups: readonly (readonly JudgedPlan[])[]): GroupHealth {
  const share = (among: typeof groups, test: (group: readonly JudgedPlan[]) => boolean): number =>
    mean(among.map((group) => Number(test(group))));
  const varied = groups.filter(
    (group) =>
      distinct(group, ({ plan }) => [plan.type, plan.value, plan.intended ?? plan.description]) > 1,
  );
  return {
    reward: mean(groups.flat().map(({ reward }) => reward)),
    flatRight: share(groups, (group) => earnsAlike(group) && isRight(group)),
    flatWrong: share(groups, (group) => earnsAlike(group) && !isRight(group)),
    alikeAndWrong: share(
      groups,
      (group) =>
        !isRight(group) &&
        distinct(group, ({ plan }) => [plan.type, plan.value, plan.description]) === 1,
    ),
    indifferent: varied.length < FEWEST_VARIED_GROUPS ? 0 : share(varied, earnsAlike),
  };
}

const MOST_ALIKE = 0.2;
const MOST_FLAT_WRONG = 0.5;
const MOST_INDIFFERENT = 0.8;

/** Groups that are flat because every plan is right are no cause for a warning. */
export function collapseWarnings({ alikeAndWrong, flatWrong, indifferent }: GroupHealth): string[] {
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  const warnings: string[] = [];
  if (alikeAndWrong > MOST_ALIKE) {
    warnings.push(
      `plans have grown alike: ${percent(alikeAndWrong)} of groups repeat one wrong plan. Raise the temperature or labelSmoothing.`,
    );
  } else if (flatWrong > MOST_FLAT_WRONG) {
    warnings.push(
      `in ${percent(flatWrong)} of groups every plan is wrong, which teaches nothing. Fine-tune for longer first.`,
    );
  }
  if (indifferent > MOST_INDIFFERENT) {
    warnings.push(
      `the reward does not depend on the plan: ${percent(indifferent)} of groups with differing plans reward them all alike. Check the grounders.`,
    );
  }
  return warnings;
}
