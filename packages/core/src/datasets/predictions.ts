import { z } from "zod";
import { InputError } from "../common/index.ts";
import {
  decodeText,
  decompressed,
  isFields,
  jsonRecords,
  parseFields,
  parseJsonRecords,
  streamFile,
} from "../files/index.ts";
import { type Action, actionSchema, pointerTypes, stepSchema } from "../gui/index.ts";
import type { Prediction } from "../scoring/index.ts";

const keySchema = stepSchema.pick({ episode: true, index: true });

const aimedAction = actionSchema.refine(
  (action) =>
    !pointerTypes.some((type) => type === action.type) ||
    ("point" in action && action.point !== undefined) ||
    ("element" in action && action.element !== undefined),
  "needs a point or an element.",
);
const answerSchema = z.object({ action: aimedAction });

const CODE_FENCE = "```";

/**
 * A row without an episode and an index is refused. One whose answer cannot be read is a model's
 * mistake: it is kept, with `error` in place of an action.
 */
export function toPrediction(value: unknown, place = "prediction"): Prediction {
  const { episode, index } = parseFields(keySchema, value, place);
  const { action, output, error } = isFields(value) ? value : {};
  const text =
    output === undefined || output === null || typeof output === "string"
      ? output
      : JSON.stringify(output);
  const prediction: Prediction = { episode, index };
  if (typeof text === "string") prediction.output = text;
  try {
    if (action !== undefined && action !== null) {
      prediction.action = parseFields(answerSchema, { action }, place).action;
    } else if (typeof error === "string" && error !== "") prediction.error = error;
    else if (typeof text === "string") prediction.action = readOutput(text, place);
    else prediction.error = `${place}: has neither an action nor an output.`;
  } catch (failure) {
    if (!(failure instanceof InputError)) throw failure;
    prediction.error = failure.message;
  }
  return prediction;
}

/** The `tandem` dialect: an action as JSON, alone or in a code fence. */
function readOutput(output: string, place: string): Action {
  const json = output.trimStart().startsWith("{")
    ? output
    : output.split(CODE_FENCE)[1]?.replace(/^[a-z]*/i, "");
  let action: unknown;
  try {
    action = JSON.parse(json ?? "");
  } catch {
    throw InputError.at(place, "output: is not an action in JSON.");
  }
  return parseFields(answerSchema, { action }, place).action;
}

export async function readPredictions(path: string): Promise<Prediction[]> {
  const predictions: Prediction[] = [];
  for await (const { fields, place } of jsonRecords(decompressed(streamFile(path), path), path)) {
    predictions.push(toPrediction(fields, place));
  }
  return atLeastOne(predictions, path);
}

/** For an upload. `name` is what messages call it. */
export function parsePredictions(bytes: Uint8Array, name: string): Prediction[] {
  const records = parseJsonRecords(decodeText(bytes, name), name);
  return atLeastOne(records, name).map(({ fields, place }) => toPrediction(fields, place));
}

/** An empty file is a failed export, not a score of zero. */
function atLeastOne<Row>(rows: Row[], name: string): Row[] {
  if (rows.length === 0) throw InputError.at(name, "holds no predictions.");
  return rows;
}
