import type { Action, Box, Step } from "../../gui/index.ts";
import { judgeStep } from "../offline.ts";
import type { OfflineScore } from "../offline-score.ts";
import type { Prediction } from "../prediction.ts";
import type { OfflineProtocolName } from "../protocol.ts";
import { StepScorer } from "../step-scorer.ts";

export function click(x: number, y: number): Action {
  return { type: "click", point: [x, y] };
}

export function type(text: string): Action {
  return { type: "type", text };
}

/** A step on a screen of 1000 by 2000, so that a rule which mixes up the axes fails. */
export function step(action: Action, fields: Partial<Step> = {}): Step {
  const screen = { width: 1000, height: 2000, ...fields.screen };
  return { episode: "e", index: 0, instruction: "Do it", action, ...fields, screen };
}

export function boxed(action: Action, ...boxes: Box[]): Step {
  return step(action, { target: { boxes } });
}

/** A judge that answers with `correct`, or with the cause of the failure. */
export function outcomeUnder(
  protocol: OfflineProtocolName,
): (reference: Step, action: Action | undefined) => string {
  return (reference, action) => {
    const { correct, cause } = judgeStep(protocol, reference, action);
    return correct ? "correct" : String(cause);
  };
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
