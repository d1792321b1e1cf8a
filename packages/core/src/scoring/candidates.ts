import type { Step } from "../gui/index.ts";
import type { Metrics } from "./metric.ts";
import { judgeStep } from "./offline.ts";
import type { Prediction } from "./prediction.ts";
import type { OfflineProtocolName } from "./protocol.ts";
import { StepScorer } from "./step-scorer.ts";

/**
 * What a guided agent's candidates would have scored without the critic (`firstCandidate`), and
 * with a critic that never errs (`oracle`). `steps` is called twice. Empty for other predictions.
 */
export async function scoreCandidates(
  protocol: OfflineProtocolName,
  predictions: readonly Prediction[],
  steps: () => AsyncIterable<Step>,
): Promise<Metrics> {
  if (!predictions.some(({ candidates }) => candidates)) return {};
  const candidatesOf = new Map(
    predictions.map(({ episode, index, candidates }) => [`${index} ${episode}`, candidates ?? []]),
  );
  const firsts: Prediction[] = [];
  const bests: Prediction[] = [];
  for await (const step of steps()) {
    const { episode, index } = step;
    const candidates = candidatesOf.get(`${index} ${episode}`) ?? [];
    firsts.push({ episode, index, action: candidates[0] });
    bests.push({
      episode,
      index,
      action: candidates.find((action) => judgeStep(protocol, step, action).correct),
    });
  }
  const scorers = Object.entries({
    firstCandidate: new StepScorer(protocol, firsts),
    oracle: new StepScorer(protocol, bests),
  });
  for await (const step of steps()) for (const [, scorer] of scorers) scorer.add(step);
  return Object.fromEntries(
    scorers.flatMap(([name, scorer]) => {
      const { stepSuccess } = scorer.finish().metrics;
      return stepSuccess ? [[name, stepSuccess]] : [];
    }),
  );
}
