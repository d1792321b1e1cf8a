import { loadRuntime } from "@tandem/compact";
import { at, chunk, range } from "@tandem/core/common";
import { area, type Box, intersect, type Point } from "@tandem/core/gui";
import type { Raster } from "@tandem/core/llm/marks";
import type { InferenceSession } from "onnxruntime-node";
import type { Finder } from "./finder.ts";
import { type ModelCache, modelFile } from "./model-file.ts";

export const SEGMENTER = "Xenova/slimsam-77-uniform";

/** Segment Anything takes a padded square, normalised as ImageNet, and gives masks a quarter as wide. */
const SIDE = 1024;
const MASK_SIDE = 256;
const MEANS = [0.485, 0.456, 0.406];
const DEVIATIONS = [0.229, 0.224, 0.225];

const GRID_STEP = 32;
const POINTS_A_BATCH = 16;
/** The least overlap with the true mask, as the model itself predicts it. */
const LEAST_QUALITY = 0.8;
/** The least share of a mask that stays when its threshold moves from a logit of -1 to 1. */
const LEAST_STABILITY = 0.85;

function normalise({ width, height, rgb }: Raster): Float32Array {
  const planes = new Float32Array(3 * SIDE * SIDE);
  for (const [channel, mean] of MEANS.entries()) {
    const deviation = at(DEVIATIONS, channel);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const value = at(rgb, 3 * (y * width + x) + channel) / 255;
        planes[(channel * SIDE + y) * SIDE + x] = (value - mean) / deviation;
      }
    }
  }
  return planes;
}

function gridOver({ width, height }: Raster): Point[] {
  const along = (length: number): number[] =>
    range(Math.round(length / GRID_STEP)).map((cell) => (cell + 0.5) * GRID_STEP);
  return along(height).flatMap((y) => along(width).map((x): Point => [x, y]));
}

/** The box of a mask in the model's input, unless the mask is empty or vague. */
function boxOfMask(logits: Float32Array): Box | undefined {
  let [x1, y1, x2, y2] = [MASK_SIDE, MASK_SIDE, 0, 0];
  let [sure, possible] = [0, 0];
  for (let cell = 0; cell < logits.length; cell++) {
    const logit = logits[cell] ?? 0;
    if (logit > -1) possible++;
    if (logit > 1) sure++;
    if (logit <= 0) continue;
    const x = cell % MASK_SIDE;
    const y = (cell - x) / MASK_SIDE;
    x1 = Math.min(x1, x);
    y1 = Math.min(y1, y);
    x2 = Math.max(x2, x + 1);
    y2 = Math.max(y2, y + 1);
  }
  if (sure === 0 || sure < LEAST_STABILITY * possible) return undefined;
  const scale = SIDE / MASK_SIDE;
  return [x1 * scale, y1 * scale, x2 * scale, y2 * scale];
}

function floatsOf(outputs: InferenceSession.ReturnType, name: string): Float32Array {
  const data = outputs[name]?.data;
  if (!(data instanceof Float32Array)) throw new Error(`${SEGMENTER} gave no ${name}`);
  return data;
}

/** Each point gives a few masks, from a part to the whole. Those of the background are dropped. */
function readMasks(
  outputs: InferenceSession.ReturnType,
  screen: Box,
): { box: Box; quality: number }[] {
  const masks = floatsOf(outputs, "pred_masks");
  return [...floatsOf(outputs, "iou_scores")].flatMap((quality, index) => {
    if (quality < LEAST_QUALITY) return [];
    const padded = boxOfMask(masks.subarray(index * MASK_SIDE ** 2, (index + 1) * MASK_SIDE ** 2));
    const box = padded && intersect(padded, screen);
    return box && area(box) <= area(screen) / 2 ? [{ box, quality }] : [];
  });
}

/** Segments whatever lies under each point of a grid. Throws if the model cannot be had. */
export async function openSegmenter(cache: ModelCache): Promise<Finder> {
  const encoderFile = await modelFile(SEGMENTER, "onnx/vision_encoder.onnx", cache);
  const decoderFile = await modelFile(SEGMENTER, "onnx/prompt_encoder_mask_decoder.onnx", cache);
  const { InferenceSession, Tensor } = await loadRuntime();
  // One thread, since a worker fills its cores with jobs.
  const options = { intraOpNumThreads: 1, logSeverityLevel: 4 } as const;
  const encoder = await InferenceSession.create(encoderFile, options);
  const decoder = await InferenceSession.create(decoderFile, options);

  return {
    scaleFor: (width, height) => SIDE / Math.max(width, height),
    async find(raster) {
      const pixels = new Tensor("float32", normalise(raster), [1, 3, SIDE, SIDE]);
      const embeddings = await encoder.run({ pixel_values: pixels });
      const found = [];
      for (const points of chunk(gridOver(raster), POINTS_A_BATCH)) {
        const shape = [1, points.length, 1];
        const outputs = await decoder.run({
          ...embeddings,
          input_points: new Tensor("float32", points.flat(), [...shape, 2]),
          // 1 says that a point is on the object.
          input_labels: new Tensor("int64", new BigInt64Array(points.length).fill(1n), shape),
        });
        found.push(...readMasks(outputs, [0, 0, raster.width, raster.height]));
      }
      return found.toSorted((a, b) => b.quality - a.quality).map(({ box }) => box);
    },
  };
}
