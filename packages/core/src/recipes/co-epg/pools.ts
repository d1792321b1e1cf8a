import { matchers } from "../../grounding/index.ts";
import { describerPools } from "../../reward/index.ts";

/** Members are models' ids or built-in names, the oldest first. */
export interface Pools {
  planners: string[];
  verifiers: string[];
}

/** The paper's pools keep this many of the newest trained models. */
const TRAINED_MEMBERS = 2;

export function firstPools(wording: keyof typeof describerPools): Pools {
  return { planners: [...describerPools[wording]], verifiers: [...matchers.keys()] };
}

/** The reward's grounders that are never trained. */
export const fixedGrounders: readonly string[] = [...matchers.keys()].slice(-2);

/** The pools after these rounds' models have joined. Each displaces one of the first members. */
export function poolsAfter(
  first: Pools,
  rounds: readonly { planner: string; grounder: string }[],
): Pools {
  const newest = rounds.slice(-TRAINED_MEMBERS);
  return {
    planners: [...first.planners.slice(newest.length), ...newest.map(({ planner }) => planner)],
    verifiers: [...first.verifiers.slice(newest.length), ...newest.map(({ grounder }) => grounder)],
  };
}
