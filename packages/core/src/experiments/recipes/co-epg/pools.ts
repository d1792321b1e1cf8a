import type { Needs, Role } from "../../../agents/index.ts";
import { InputError } from "../../../common/index.ts";
import { matchers } from "../../../heuristics/index.ts";
import { describerPools, describers } from "../../../learning/index.ts";
import type { RecipeInputs, References } from "../recipe.ts";
import { modelFor } from "../start.ts";
import type { CoEpgSettings } from "./settings.ts";

/** Members are models' ids or built-in names, the oldest first. */
export interface Pools {
  planners: string[];
  verifiers: string[];
}

/** The paper's pools keep this many of the newest trained models. */
const TRAINED_MEMBERS = 2;

export interface Member {
  /** A model's id, or a built-in name. */
  id: string;
  name: string;
  needs: Needs;
}

/** The first pools, and the reward's grounders that are never trained. */
export type Members = Record<keyof Pools | "fixed", Member[]>;

const isBuiltIn = (name: string): boolean => describers.has(name) || matchers.has(name);

export function memberReferences({ pools, reward }: CoEpgSettings): References["models"] {
  const lists = {
    "pools.planners": pools.planners,
    "pools.verifiers": pools.verifiers,
    "reward.fixed": reward.fixed,
  };
  return Object.fromEntries(
    Object.entries(lists).flatMap(([field, names = []]) =>
      names.flatMap((name, index) => (isBuiltIn(name) ? [] : [[`${field}.${index}`, name]])),
    ),
  );
}

/** Throws `InputError`. */
export function membersOf(
  { firstPools, pools, reward }: CoEpgSettings,
  models: RecipeInputs["models"],
): Members {
  const resolve = (role: Role, field: string, names: readonly string[]): Member[] =>
    names.map((name) => {
      if (!isBuiltIn(name)) return { ...modelFor(role, field, name, models), name };
      if (describers.has(name) !== (role === "planner"))
        throw InputError.at(field, `needs a ${role}, and "${name}" is none.`);
      return { id: name, name, needs: { image: false, elements: true } };
    });
  const builtIn = [...matchers.keys()];
  const fixed = reward.grounders === "ensemble" ? (reward.fixed ?? builtIn.slice(-2)) : [];
  return {
    planners: resolve("planner", "pools.planners", pools.planners ?? describerPools[firstPools]),
    verifiers: resolve("grounder", "pools.verifiers", pools.verifiers ?? builtIn),
    fixed: resolve("grounder", "reward.fixed", fixed),
  };
}

export function firstPools({ planners, verifiers }: Members): Pools {
  return { planners: planners.map(({ id }) => id), verifiers: verifiers.map(({ id }) => id) };
}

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
