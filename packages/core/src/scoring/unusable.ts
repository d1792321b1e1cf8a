import { InputError } from "../common/index.ts";
import { type PointedStep, wrongSpace } from "./coordinate-space.ts";
import { predictedElement } from "./place.ts";
import type { Prediction } from "./prediction.ts";
import { describeStep } from "./step-record.ts";

/** Fewer failures than this may be a model's slips. */
const FEWEST_SYSTEMATIC = 5;
const LONGEST_CAUSE = 300;

const REMEDY =
  'A row is like {"episode": "a", "index": 0, "action": {"type": "click", "point": [x, y]}}, or has a model\'s text as `output`, with its `dialect`.';

function causeOf(prediction: Prediction): string {
  const cause = (prediction.error ?? "It has no action.").slice(0, LONGEST_CAUSE);
  return `For ${describeStep(prediction)}: ${cause.replace(/\.?$/, ".")} ${REMEDY}`;
}

function noneReadable(predictions: readonly Prediction[]): string | undefined {
  const [first] = predictions;
  if (!first || predictions.some(({ action }) => action)) return undefined;
  return `All ${predictions.length} predictions are unparsable. ${causeOf(first)}`;
}

/** As when every click is misspelt, and only actions such as `back` are left. */
function noPlaceReadable(
  predictions: readonly Prediction[],
  attempts: readonly PointedStep[],
): string | undefined {
  const unread = attempts.map(({ prediction }) => prediction).filter(({ action }) => !action);
  const [first] = unread;
  const isPlaced = ({ action }: Prediction): boolean =>
    predictedElement(action) !== undefined || (action !== undefined && "point" in action);
  if (!first || unread.length < Math.max(FEWEST_SYSTEMATIC, attempts.length / 2)) return undefined;
  if (predictions.some(isPlaced)) return undefined;
  return `No prediction has a readable point or element, and ${unread.length} of the ${attempts.length} for clicks are unparsable. ${causeOf(first)}`;
}

/** Why a score of these predictions would measure their format rather than their agent, if so. */
export function whyUnusable(
  predictions: readonly Prediction[],
  attempts: readonly PointedStep[],
): string | undefined {
  // A point that its dialect puts outside the image is unparsable, but the space is the cause.
  return (
    wrongSpace(attempts) ?? noneReadable(predictions) ?? noPlaceReadable(predictions, attempts)
  );
}

/** Throws `InputError` if a score's predictions are unusable. */
export function requireUsable({ unusableBecause }: { unusableBecause?: string }): void {
  if (unusableBecause) throw InputError.at("predictions", unusableBecause);
}

/** The part of that which shows without the reference. Output in a dialect is read only beside it. */
export function requireReadable(predictions: readonly Prediction[]): void {
  if (!predictions.some(({ dialect }) => dialect))
    requireUsable({ unusableBecause: noneReadable(predictions) });
}
