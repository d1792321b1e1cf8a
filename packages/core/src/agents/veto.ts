import type { Veto } from "../environments/index.ts";
import type { Action } from "../gui/index.ts";
import { isVetoed } from "./critic.ts";
import type { Policy } from "./policy.ts";

/** The same policy, and a veto on each action that it takes though its critic rejects it. */
export function withVeto(policy: Policy): { policy: Policy; veto: Veto } {
  const rejected = new WeakSet<Action>();
  const decide: Policy["decide"] = async (situation) => {
    const decision = await policy.decide(situation);
    if (decision.action && isVetoed(decision.critique)) rejected.add(decision.action);
    return decision;
  };
  return { policy: { ...policy, decide }, veto: (action) => rejected.has(action) };
}
