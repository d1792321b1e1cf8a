import { groupBy, InputError } from "../common/index.ts";
import type { Action, Step } from "../gui/index.ts";
import { breakDown } from "./breakdowns.ts";
import { countWithExamples } from "./examples.ts";
import { irregularities } from "./irregularities.ts";
import type { Metrics } from "./metric.ts";
import { offlineProtocols } from "./offline.ts";
import type { OfflineScore, ScoredStep } from "./offline-score.ts";
import type { Prediction } from "./prediction.ts";
import type { Headline, OfflineProtocol, OfflineProtocolName } from "./protocol.ts";
import { type Averaging, episodesOf, stepItems, stepMetrics } from "./step-metrics.ts";
import { byStep, describeStep, type StepKey, type StepRecord } from "./step-record.ts";
import type { FailureCause } from "./verdict.ts";

/**
 * Scores predictions against reference steps that stream past, so the reference need not fit in
 * memory. The result does not depend on the order of either side.
 */
export class StepScorer {
  private readonly protocol: OfflineProtocol;
  /** An entry leaves when its step arrives, so what stays is unknown to the reference. */
  private readonly waiting: Map<string, Prediction[]>;
  private readonly duplicates: StepKey[] = [];
  private readonly records = new Map<string, StepRecord>();

  constructor(protocol: OfflineProtocolName, predictions: Iterable<Prediction>) {
    this.protocol = offlineProtocols[protocol];
    this.waiting = groupBy(predictions, keyOf);
  }

  add(step: Step): void {
    const key = keyOf(step);
    if (this.records.has(key)) {
      throw InputError.at("reference", `${describeStep(step)} appears twice. Keep one of them.`);
    }
    const predictions = this.waiting.get(key) ?? [];
    this.waiting.delete(key);
    for (const duplicate of predictions.slice(1)) this.duplicates.push(duplicate);

    const { headline, judge, gaps } = this.protocol;
    const cause = whyUnanswered(predictions);
    const action = cause ? undefined : predictions[0]?.action;
    const verdict = judge(step, action);
    this.records.set(key, {
      episode: step.episode,
      index: step.index,
      split: step.split,
      tags: step.tags,
      referenceType: step.action.type,
      stratum: headline.over === "strata" ? headline.stratumOf(step) : undefined,
      action,
      verdict: cause ? { ...verdict, cause } : verdict,
      gaps: gaps(step, action),
    });
  }

  finish(): OfflineScore {
    if (this.records.size === 0) throw InputError.at("reference", "there are no steps to score.");
    const records = [...this.records.values()].sort(byStep);
    const { averaging, caveats } = averagingOf(this.protocol.headline, records);
    const episodes = episodesOf(records);
    const lengths = new Map(episodes.map((steps) => [steps[0], steps.length]));
    const metricsOf = (group: readonly StepRecord[]): Metrics =>
      stepMetrics(group, averaging, (steps) => lengths.get(steps[0]) === steps.length);

    const unknown = [...this.waiting.values()].flat();
    const found = irregularities(records, { duplicate: this.duplicates, unknown });
    const { breakdowns, warnings: omissions } = breakDown(records, metricsOf);
    return {
      protocol: this.protocol.name,
      protocolVersion: this.protocol.version,
      metrics: metricsOf(records),
      breakdowns,
      items: stepItems(records, averaging),
      steps: records.map(scoredStep),
      counts: {
        episodes: episodes.length,
        steps: records.length,
        correct: records.filter(({ verdict }) => verdict.correct).length,
        ...found.counts,
      },
      warnings: [...found.warnings, ...caveats, ...omissions],
    };
  }
}

/** Scores a reference that is already in memory. */
export function scoreSteps(
  protocol: OfflineProtocolName,
  steps: Iterable<Step>,
  predictions: Iterable<Prediction>,
): OfflineScore {
  const scorer = new StepScorer(protocol, predictions);
  for (const step of steps) scorer.add(step);
  return scorer.finish();
}

function keyOf({ episode, index }: StepKey): string {
  return `${index}/${episode}`;
}

/** Taking the first or the last of two answers would let the order of rows change the score. */
function whyUnanswered(predictions: readonly Prediction[]): FailureCause | undefined {
  const [first, ...others] = predictions;
  if (!first) return "missing";
  if (others.some(({ action }) => spelling(action) !== spelling(first.action))) {
    return "conflicting";
  }
  return first.action ? undefined : "unparsable";
}

function spelling(action: Action | undefined): string | undefined {
  return action && JSON.stringify(action, Object.keys(action).sort());
}

function averagingOf(
  headline: Headline,
  records: readonly StepRecord[],
): { averaging: Averaging; caveats: string[] } {
  if (headline.over !== "strata") return { averaging: headline.over, caveats: [] };
  const { noun, expected } = headline;
  const outside = records.filter(({ stratum }) => stratum === undefined);
  if (outside.length === records.length) return { averaging: "steps", caveats: [] };
  if (outside.length > 0) {
    const steps = countWithExamples(outside, describeStep);
    const caveat = `The score is pooled, because some steps are in none of the ${noun}: ${steps}.`;
    return { averaging: "steps", caveats: [caveat] };
  }
  const { size } = new Set(records.map(({ stratum }) => stratum));
  const caveat = `The score is a mean over ${noun}: ${size} here, ${expected} in the benchmark.`;
  return { averaging: "strata", caveats: size === expected ? [] : [caveat] };
}

function scoredStep({ episode, index, action, verdict }: StepRecord): ScoredStep {
  const step: ScoredStep = { episode, index, correct: verdict.correct, action: action ?? null };
  if (verdict.cause) step.cause = verdict.cause;
  return step;
}
