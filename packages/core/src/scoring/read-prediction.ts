import type { Step } from "../gui/index.ts";
import { type AnswerContext, dialects, frameOf, readAnswer } from "../llm/index.ts";
import { screenSize } from "./place.ts";
import type { Prediction } from "./prediction.ts";

/** Gives a prediction the action that its output holds, or else the cause. */
export function withReading(prediction: Prediction, setting: AnswerContext): Prediction {
  const { action, repairs, unparsable } = readAnswer(prediction.output ?? "", setting);
  if (!action)
    return {
      ...prediction,
      error: unparsable ?? "The answer describes its target, but does not place it.",
    };
  return { ...prediction, action, ...(repairs && { repairs }) };
}

/** Output in a dialect can be read only beside its step, whose screen gives the scale. */
export function readOnStep(prediction: Prediction, step: Step): Prediction {
  if (!prediction.dialect || prediction.action) return prediction;
  const dialect = dialects[prediction.dialect];
  const { width, height } = screenSize(step);
  const frame = frameOf(dialect.space, [0, 0, width, height], prediction);
  return withReading(prediction, { dialect, frame, screen: step.screen });
}
