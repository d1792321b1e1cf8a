import { mean, type Random, range } from "../../common/index.ts";

/** A loss, and its derivative by the logarithm of the critic's score. */
interface CriticTerm {
  loss: number;
  slope: number;
}

/** GuidNav's squared error. */
export function squaredError(score: number, right: boolean): CriticTerm {
  const error = score - Number(right);
  return { loss: error ** 2, slope: 2 * error * score };
}

/** Ours: MagicGUI-RMS gives no figures. A false accept runs a wrong action, so it costs more. */
export function verdictReward(accepted: boolean, right: boolean): number {
  if (accepted === right) return 1;
  return accepted ? -0.5 : -0.2;
}

const VERDICTS_SAMPLED = 8;
/** Keeps the derivative of a rejection's log-probability finite. */
const SUREST = 0.99;

/**
 * MagicGUI-RMS's reinforcement: verdicts are drawn with the score as the chance of accepting, and
 * pushed by their reward above the group's mean. Dividing by the deviation, as GRPO does, would
 * erase the difference between the two penalties. The loss is minus the mean reward.
 */
export function verdictReinforcement(score: number, right: boolean, random: Random): CriticTerm {
  const chance = Math.min(score, SUREST);
  const verdicts = range(VERDICTS_SAMPLED).map(() => random.next() < chance);
  const baseline = mean(verdicts.map((accepted) => verdictReward(accepted, right)));
  const slopes = verdicts.map(
    (accepted) =>
      (verdictReward(accepted, right) - baseline) * (accepted ? 1 : -chance / (1 - chance)),
  );
  return { loss: -baseline, slope: -mean(slopes) };
}
