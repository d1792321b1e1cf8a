import { InputError } from "../common/index.ts";
import type { Action, Step } from "../gui/index.ts";
import { breakDown } from "./breakdowns.ts";
import { pointedStepOf } from "./coordinate-space.ts";
import { irregularities } from "./irregularities.ts";
import { offlineProtocols } from "./offline.ts";
import type { OfflineScore, ScoredStep } from "./offline-score.ts";
import { lacksScreenSize } from "./place.ts";
import type { Prediction } from "./prediction.ts";
import type { OfflineProtocol, OfflineProtocolName } from "./protocol.ts";
import { readOnStep } from "./read-prediction.ts";
import { describeStep, type StepKey, type StepRecord, sortedByStep } from "./step-record.ts";
import { StepTable } from "./step-table.ts";
import { whyUnusable } from "./unusable.ts";
import type { FailureCause } from "./verdict.ts";

type Waiting = Map<string, Prediction[] | null>;

/**
 * Scores predictions against reference steps that stream past, so the reference need not fit in
 * memory. The result does not depend on the order of either side.
 */
export class StepScorer {
  private readonly protocol: OfflineProtocol;
  /**
   * By index, then episode, which is quicker than a key made of both. An entry becomes null when
   * its step arrives, so what stays is unknown to the reference.
   */
  private readonly waiting = new Map<number, Waiting>();
  private readonly duplicates: StepKey[] = [];
  private readonly records: StepRecord[] = [];

  constructor(protocol: OfflineProtocolName, predictions: Iterable<Prediction>) {
    this.protocol = offlineProtocols[protocol];
    for (const prediction of predictions) {
      const waiting = this.waitingAt(prediction.index);
      const earlier = waiting.get(prediction.episode);
      if (earlier) earlier.push(prediction);
      else waiting.set(prediction.episode, [prediction]);
    }
  }

  add(step: Step): void {
    const waiting = this.waitingAt(step.index);
    const answers = waiting.get(step.episode);
    if (answers === null) {
      throw InputError.at("reference", `${describeStep(step)} appears twice. Keep one of them.`);
    }
    const predictions = (answers ?? []).map((answer) => readOnStep(answer, step));
    waiting.set(step.episode, null);
    for (const duplicate of predictions.slice(1)) this.duplicates.push(duplicate);

    const { headline, judge, gaps } = this.protocol;
    const cause = whyUnanswered(predictions);
    const prediction = cause === "conflicting" ? undefined : predictions[0];
    const action = prediction?.action;
    const verdict = judge(step, action);
    this.records.push({
      episode: step.episode,
      index: step.index,
      split: step.split,
      tags: step.tags,
      referenceType: step.action.type,
      stratum: headline.over === "strata" ? headline.stratumOf(step) : undefined,
      action,
      verdict: cause ? { ...verdict, cause } : verdict,
      gaps:
        predictions[0]?.dialect && lacksScreenSize(step)
          ? { ...gaps(step, action), withoutScreenSize: true }
          : gaps(step, action),
      prediction,
      attempt: pointedStepOf(step, prediction),
    });
  }

  finish(): OfflineScore {
    if (this.records.length === 0) throw InputError.at("reference", "there are no steps to score.");
    const records = sortedByStep(this.records);
    const table = new StepTable(this.protocol.headline, records);
    const unknown = [...this.waiting.values()].flatMap((waiting) =>
      [...waiting.values()].filter((answers) => answers !== null).flat(),
    );
    const found = irregularities(records, { duplicate: this.duplicates, unknown });
    const { breakdowns, warnings: omissions } = breakDown(records, (rows) => table.metrics(rows));
    return {
      protocol: this.protocol.name,
      protocolVersion: this.protocol.version,
      metrics: table.metrics(),
      breakdowns,
      items: table.items(),
      steps: records.map(scoredStep),
      counts: {
        episodes: table.episodes.length,
        steps: records.length,
        correct: records.filter(({ verdict }) => verdict.correct).length,
        ...found.counts,
      },
      warnings: [...found.warnings, ...table.warnings(), ...omissions],
      unusableBecause: whyUnusable(
        records.flatMap(({ prediction }) => prediction ?? []),
        records.flatMap(({ attempt }) => attempt ?? []),
      ),
    };
  }

  private waitingAt(index: number): Waiting {
    const waiting = this.waiting.get(index) ?? new Map();
    if (waiting.size === 0) this.waiting.set(index, waiting);
    return waiting;
  }
}

/** Taking the first or the last of two answers would let the order of rows change the score. */
function whyUnanswered(predictions: readonly Prediction[]): FailureCause | undefined {
  const first = predictions[0];
  if (!first) return "missing";
  if (predictions.length > 1) {
    const spellings = new Set(predictions.map(({ action }) => spelling(action)));
    if (spellings.size > 1) return "conflicting";
  }
  return first.action ? undefined : "unparsable";
}

function spelling(action: Action | undefined): string | undefined {
  return action && JSON.stringify(action, Object.keys(action).sort());
}

function scoredStep({ episode, index, action, verdict, prediction }: StepRecord): ScoredStep {
  const step: ScoredStep = { episode, index, correct: verdict.correct, action: action ?? null };
  if (verdict.cause) step.cause = verdict.cause;
  if (prediction?.repairs) step.repairs = prediction.repairs;
  if (prediction?.shown) step.shown = prediction.shown;
  return step;
}
