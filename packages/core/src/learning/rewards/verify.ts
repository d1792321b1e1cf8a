import { z } from "zod";
import { type Grounder, type ObservedStep, type Plan, planSchema } from "../../agents/index.ts";
import { at } from "../../common/index.ts";
import { type JudgedPlan, judgePlans } from "./plan-reward.ts";

/** A member of the planner pool. Unlike a planner at work, it may look at the reference step. */
export type PlanWriter = (steps: readonly ObservedStep[]) => Promise<Plan[][]>;

/** The distinct plans for one step that the verifiers accepted. */
export const verifiedPlansSchema = z.object({
  episode: z.string(),
  index: z.number().int(),
  plans: z.array(planSchema),
});
type VerifiedPlans = z.infer<typeof verifiedPlansSchema>;

export const planCountsSchema = z.object({
  steps: z.number().int(),
  /** Steps with at least one verified plan. */
  covered: z.number().int(),
  written: z.number().int(),
  verified: z.number().int(),
  /** Verified plans, each counted once for its step. */
  distinct: z.number().int(),
});
export type PlanCounts = z.infer<typeof planCountsSchema>;

/** Purity is the share of written plans that ground; diversity, the distinct ones a step. */
export function planQuality({ steps, covered, written, verified, distinct }: PlanCounts): {
  purity: number;
  diversity: number;
  coverage: number;
} {
  return {
    purity: verified / Math.max(1, written),
    diversity: distinct / Math.max(1, steps),
    coverage: covered / Math.max(1, steps),
  };
}

/** Every writer writes plans for every step. A plan is kept if more than `quorum` of the verifiers hit. */
export async function verifyPlans(
  steps: readonly ObservedStep[],
  pools: { writers: readonly PlanWriter[]; verifiers: readonly Grounder[]; quorum: number },
): Promise<{ kept: VerifiedPlans[]; counts: PlanCounts }> {
  const written: Plan[][][] = [];
  for (const writer of pools.writers) written.push(await writer(steps));
  const proposals = steps.map((observed, index) => ({
    ...observed,
    plans: written.flatMap((own) => at(own, index)),
  }));
  const members = pools.verifiers.map((grounder) => ({ grounder, prior: 1 }));
  const judged = await judgePlans(proposals, { members, weighting: "equal" });

  const isVerified = ({ votes, reward }: JudgedPlan): boolean =>
    votes.length === 0
      ? reward === 1
      : votes.filter(({ hit }) => hit).length > pools.quorum * votes.length;
  const verified = judged.map((own) => own.filter(isVerified));
  const kept = steps.map(({ step: { episode, index } }, position) => {
    const plans = at(verified, position).map(
      ({ plan: { type, description, destination, value } }) => ({
        type,
        description,
        destination,
        value,
      }),
    );
    return {
      episode,
      index,
      plans: [...new Map(plans.map((plan) => [JSON.stringify(plan), plan])).values()],
    };
  });
  const counts = {
    steps: steps.length,
    covered: kept.filter(({ plans }) => plans.length > 0).length,
    written: judged.flat().length,
    verified: verified.flat().length,
    distinct: kept.flatMap(({ plans }) => plans).length,
  };
  return { kept, counts };
}
