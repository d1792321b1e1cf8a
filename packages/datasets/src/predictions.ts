import { InputError, isFields } from "@tandem/core/common";
import { actionSchema, pointerTypes, stepSchema } from "@tandem/core/gui";
import { dialects } from "@tandem/core/llm";
import { type Prediction, predictionSchema, withReading } from "@tandem/core/scoring";
import { z } from "zod";
import { streamFile } from "./files/folder.ts";
import { jsonRecords, parseJsonRecords } from "./files/json.ts";
import { parseFields } from "./files/parse-fields.ts";
import { decompressed, peek } from "./files/streams.ts";
import { asBuffer, decodeText } from "./files/text.ts";
import { isZip } from "./files/zip.ts";

const ZIP_HEAD_BYTES = 4;

const keySchema = stepSchema.pick({ episode: true, index: true });

const aimedAction = actionSchema.refine(
  (action) =>
    !pointerTypes.some((type) => type === action.type) ||
    ("point" in action && action.point !== undefined) ||
    ("element" in action && action.element !== undefined),
  'needs a point or an element, such as "point": [x, y].',
);
const answerSchema = z.object({ action: aimedAction });

const readingSchema = predictionSchema.pick({ dialect: true, minPixels: true, maxPixels: true });
/** How to read the output of a row that does not say. */
export type OutputReading = z.infer<typeof readingSchema>;

const NAMES_MARK = /["<]mark[">]/;

/**
 * A row without an episode and an index is refused. One whose answer cannot be read is a model's
 * mistake: it is kept, with `error` in place of an action.
 */
export function toPrediction(
  value: unknown,
  place = "prediction",
  usual: OutputReading = {},
): Prediction {
  const { episode, index } = parseFields(keySchema, value, place);
  const { action, output, error } = isFields(value) ? value : {};
  const text =
    output === undefined || output === null || typeof output === "string"
      ? output
      : JSON.stringify(output);
  const prediction: Prediction = { episode, index };
  if (typeof text === "string") prediction.output = text;
  const isAnswered =
    (action !== undefined && action !== null) || (typeof error === "string" && error !== "");
  if (typeof text === "string" && !isAnswered) {
    const { dialect = "tandem", ...sizes } = {
      ...usual,
      ...parseFields(readingSchema, value, place),
    };
    const needsScreen =
      dialect !== "tandem" || sizes.minPixels || sizes.maxPixels || NAMES_MARK.test(text);
    return needsScreen
      ? { ...prediction, dialect, ...sizes }
      : withReading(prediction, { dialect: dialects.tandem });
  }
  try {
    if (action !== undefined && action !== null) {
      prediction.action = parseFields(answerSchema, { action }, place).action;
    } else if (typeof error === "string" && error !== "") prediction.error = error;
    else prediction.error = `${place}: has neither an action nor an output.`;
  } catch (failure) {
    if (!(failure instanceof InputError)) throw failure;
    prediction.error = failure.message;
  }
  return prediction;
}

function refuseZip(head: Buffer, name: string): void {
  if (!isZip(head)) return;
  throw InputError.at(
    name,
    "is a zip. Unpack it, and send the file of predictions, as it is or gzipped.",
  );
}

export async function readPredictions(path: string, usual?: OutputReading): Promise<Prediction[]> {
  const predictions: Prediction[] = [];
  const [head, chunks] = await peek(streamFile(path), ZIP_HEAD_BYTES);
  refuseZip(head, path);
  for await (const batch of jsonRecords(decompressed(chunks, path), path)) {
    for (const { fields, place } of batch) predictions.push(toPrediction(fields, place, usual));
  }
  return atLeastOne(predictions, path);
}

/** For an upload. `name` is what messages call it. */
export function parsePredictions(bytes: Uint8Array, name: string): Prediction[] {
  refuseZip(asBuffer(bytes), name);
  const records = parseJsonRecords(decodeText(bytes, name), name);
  return atLeastOne(records, name).map(({ fields, place }) => toPrediction(fields, place));
}

/** An empty file is a failed export, not a score of zero. */
function atLeastOne<Row>(rows: Row[], name: string): Row[] {
  if (rows.length === 0) throw InputError.at(name, "holds no predictions.");
  return rows;
}
