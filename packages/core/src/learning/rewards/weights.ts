import { sum } from "../../common/index.ts";

/**
 * How an ensemble's grounders are weighed (Co-EPG's C-DREM):
 * - `probability`: softmax(prior × exp(confidence)). Ours, and the default.
 * - `log-probability`: softmax(prior × confidence), as the paper prints it. Confidences are
 *   negative, so here a larger prior lowers a grounder's weight.
 * - `priors`: softmax(prior), the paper's ablation without confidence.
 * - `equal`: the paper's ablation without priors either.
 */
export const weightings = ["probability", "log-probability", "priors", "equal"] as const;
export type Weighting = (typeof weightings)[number];

interface Voter {
  prior: number;
  /** A mean log-probability. */
  confidence?: number;
}

const logitOf: Record<Weighting, (prior: number, confidence: number) => number> = {
  probability: (prior, confidence) => prior * Math.exp(confidence),
  "log-probability": (prior, confidence) => prior * confidence,
  priors: (prior) => prior,
  equal: () => 0,
};

/** The weighting that can be used: without every confidence, only the priors are left. */
function usableWeighting(voters: readonly Voter[], weighting: Weighting): Weighting {
  const complete = voters.every(({ confidence }) => confidence !== undefined);
  return complete || weighting === "equal" ? weighting : "priors";
}

export function ensembleWeights(voters: readonly Voter[], weighting: Weighting): number[] {
  const logit = logitOf[usableWeighting(voters, weighting)];
  const logits = voters.map(({ prior, confidence = 0 }) => logit(prior, confidence));
  const largest = Math.max(...logits);
  const powers = logits.map((each) => Math.exp(each - largest));
  return powers.map((power) => power / sum(powers));
}
