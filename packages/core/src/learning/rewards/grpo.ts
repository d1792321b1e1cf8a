import { mean } from "../../common/index.ts";

/** Rewards closer than this are equal: what is left is rounding. */
const FLAT_DEVIATION = 1e-6;

/** Each reward's distance from its group's mean, in the group's (population) deviations. */
export function groupAdvantages(rewards: readonly number[]): number[] {
  const average = mean(rewards);
  const deviation = Math.sqrt(mean(rewards.map((reward) => (reward - average) ** 2)));
  return rewards.map((reward) => (deviation < FLAT_DEVIATION ? 0 : (reward - average) / deviation));
}

/** Whether a group's rewards are all equal, so that it teaches nothing. */
export function isFlat(rewards: readonly number[]): boolean {
  return groupAdvantages(rewards).every((advantage) => advantage === 0);
}

/** One sampled plan, with its log-probability under three policies. */
interface GrpoSample {
  advantage: number;
  /** Under the policy being trained. */
  current: number;
  /** Under the policy that sampled it. */
  sampled: number;
  /** Under the policy that GRPO started from. */
  reference: number;
}

interface GrpoTerm {
  loss: number;
  /** The derivative of `loss` by `current`, which a trainer carries on to its weights. */
  slope: number;
  kl: number;
  clipped: boolean;
}

/** −min(ρA, clip(ρ)A) + β·KL, with the KL estimate of the GRPO paper: r − log r − 1. */
export function grpoTerm(
  { advantage, current, sampled, reference }: GrpoSample,
  { clip, kl: beta }: { clip: number; kl: number },
): GrpoTerm {
  const ratio = Math.exp(current - sampled);
  const bounded = Math.min(Math.max(ratio, 1 - clip), 1 + clip);
  const clipped = bounded * advantage < ratio * advantage;
  const gap = reference - current;
  const kl = Math.exp(gap) - gap - 1;
  return {
    loss: -(clipped ? bounded : ratio) * advantage + beta * kl,
    slope: (clipped ? 0 : -ratio * advantage) + beta * (1 - Math.exp(gap)),
    kl,
    clipped,
  };
}
