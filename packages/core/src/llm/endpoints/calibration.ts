import { z } from "zod";
import { at } from "../../common/index.ts";
import {
  type Box,
  boxSchema,
  contains,
  type Point,
  pointSchema,
  type Size,
} from "../../gui/index.ts";
import { Unreadable } from "../dialects/dialect.ts";
import { dialectNames, type PromptDialectName, promptDialects } from "../dialects/dialects.ts";
import { pairOf, readStatement } from "../dialects/read.ts";
import { frameOf, resize } from "../dialects/space.ts";
import { CLAUDE_LIMITS } from "./api.ts";

export interface CalibrationScreen extends Size {
  targets: { colour: string; fill: string; box: Box }[];
}

const COLOURS = { red: "#e00000", green: "#00a000", blue: "#0000e0", yellow: "#f0d000" };
/** As shares of a screen's sides. None lies on the diagonal, where swapped axes would hit too. */
const CENTRES: readonly Point[] = [
  [0.84, 0.2],
  [0.16, 0.78],
  [0.62, 0.88],
  [0.38, 0.12],
];
const HALF_SIDE = 0.06;

/** Large, tall and small, so that every way to resize or to count gives other numbers. */
export const calibrationScreens: readonly CalibrationScreen[] = [
  { width: 1920, height: 1080 },
  { width: 540, height: 1170 },
  { width: 640, height: 400 },
].map(({ width, height }, turn) => ({
  width,
  height,
  targets: Object.entries(COLOURS).map(([colour, fill], index) => {
    const [x, y] = at(CENTRES, (index + turn) % CENTRES.length);
    const corner = (sign: number): Point => [
      Math.round((x + sign * HALF_SIDE) * width),
      Math.round((y + sign * HALF_SIDE) * height),
    ];
    return { colour, fill, box: [...corner(-1), ...corner(1)] };
  }),
}));

interface Hypothesis {
  name: string;
  /** The numbers that would mean the far corner of an image that was sent at this size. */
  extent(sent: Size): Size;
  swapped?: boolean;
  /** The numbers span a square around the image, with this share of the padding before it. */
  padding?: number;
  dialects?: (name: PromptDialectName) => boolean;
  advice?: string;
}

const CELL = 28 * 28;
const square = (side: number) => (): Size => ({ width: side, height: side });
const counts =
  (units: string, axes: string) =>
  (name: PromptDialectName): boolean =>
    promptDialects[name].space.units === units && promptDialects[name].space.axes === axes;
const resized = (limit: "minPixels" | "maxPixels", cells: number, how: string): Hypothesis => ({
  name: `pixels of the image ${how} to ${cells.toLocaleString("en")} cells`,
  extent: (sent) => resize(sent, promptDialects["qwen2.5-vl"].space, { [limit]: cells * CELL }),
  advice: `The server resizes images. Set ${limit} to ${cells * CELL}, with a dialect that counts pixels.`,
});

const padded = (name: string, extent: Hypothesis["extent"], padding: number): Hypothesis => ({
  name,
  extent,
  padding,
  advice: "The server pads images to a square. Update it, or turn that off.",
});
const longerSide = ({ width, height }: Size): Size => square(Math.max(width, height))();

const hypotheses: readonly Hypothesis[] = [
  { name: "pixels", extent: (sent) => sent, dialects: counts("pixels", "xy") },
  { name: "0 to 1000", extent: square(1000), dialects: counts("thousandths", "xy") },
  {
    name: "0 to 1000, y before x",
    extent: square(1000),
    swapped: true,
    dialects: counts("thousandths", "yx"),
  },
  resized("minPixels", 1024, "enlarged"),
  resized("maxPixels", 1280, "shrunk"),
  {
    name: "pixels of the image shrunk to Claude's limits",
    extent: ({ width, height }) =>
      frameOf(promptDialects.tandem.space, [0, 0, width, height], CLAUDE_LIMITS).size,
    advice: `The server shrinks images. Set maxPixels to ${CLAUDE_LIMITS.maxPixels} and maxSide to ${CLAUDE_LIMITS.maxSide}.`,
  },
  padded("0 to 1000 of the image padded to a square", square(1000), 0.5),
  padded("0 to 1000 of the image padded to a square, at its right or bottom", square(1000), 0),
  padded("pixels of the image padded to a square", longerSide, 0.5),
  { name: "pixels, y before x", extent: (sent) => sent, swapped: true },
  { name: "0 to 100", extent: square(100) },
  { name: "0 to 1", extent: square(1) },
];

/** One target, and what the model said of it. */
export interface Trial {
  screen: Size & { image: string };
  sent: Size;
  description: string;
  box: Box;
  output: string;
}

export const calibrationSchema = z.object({
  /** The space in which most targets were hit. Null when none hit half of them. */
  space: z.string().nullable(),
  /** Whether the endpoint's own dialect reads the answers, in that space. */
  matches: z.boolean(),
  /** The dialects that do. */
  dialects: z.array(z.string()),
  verdict: z.string(),
  spaces: z.array(z.object({ name: z.string(), hits: z.int() })),
  /** Their points are read in the space that fits, or failing one in the dialect's. */
  trials: z.array(
    z.object({
      screen: z.object({ width: z.number(), height: z.number(), image: z.string() }),
      description: z.string(),
      box: boxSchema,
      output: z.string(),
      point: pointSchema.nullable(),
      hit: z.boolean(),
    }),
  ),
});
export type Calibration = z.infer<typeof calibrationSchema>;

function pairIn(output: string, dialect: PromptDialectName): Point | undefined {
  try {
    const numbers = readStatement(
      { dialect: promptDialects[dialect], asked: "place" },
      output,
      new Set(),
    ).at;
    return numbers && pairOf(numbers);
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

function pointUnder(hypothesis: Hypothesis, pair: Point, screen: Size, sent: Size): Point {
  const { swapped, padding } = hypothesis;
  const [x, y] = swapped ? [pair[1], pair[0]] : pair;
  const extent = hypothesis.extent(sent);
  const spanned = padding === undefined ? screen : longerSide(screen);
  const along = (value: number, side: keyof Size): number =>
    (value / extent[side]) * spanned[side] - (padding ?? 0) * (spanned[side] - screen[side]);
  return [along(x, "width"), along(y, "height")];
}

function verdictOf(best: Hypothesis, fitting: readonly string[], own: PromptDialectName): string {
  if (fitting.includes(own)) return `The dialect ${own} fits.`;
  const advice = fitting.length > 0 ? `Use ${fitting.join(" or ")}.` : best.advice;
  return `The dialect ${own} does not fit. ${advice ?? "No dialect reads these answers: ask for another form in the prompt."}`;
}

/** Finds the space in which a model's numbers hit the targets, whatever its dialect was said to be. */
export function calibrate(trials: readonly Trial[], own: PromptDialectName): Calibration {
  const pairs = trials.map(({ output }) =>
    [own, ...dialectNames].map((name) => pairIn(output, name)).find(Boolean),
  );
  const tried = hypotheses.map((hypothesis) => {
    const results = trials.map(({ sent, ...trial }, index) => {
      const pair = pairs[index];
      if (!pair) return { ...trial, point: null, hit: false };
      const point = pointUnder(hypothesis, pair, trial.screen, sent);
      return { ...trial, point, hit: contains(trial.box, point) };
    });
    const isOwn = Number(hypothesis.dialects?.(own) ?? false);
    return { hypothesis, results, isOwn, hits: results.filter(({ hit }) => hit).length };
  });
  const ranked = tried.toSorted((a, b) => b.hits - a.hits || b.isOwn - a.isOwn);
  const spaces = ranked.map(({ hypothesis: { name }, hits }) => ({ name, hits }));
  const best = at(ranked, 0);
  const score = `${best.hits} of ${trials.length} targets`;
  if (best.hits < trials.length / 2) {
    const read = pairs.filter(Boolean).length;
    const verdict = `No space fits: the best hits ${score}, and ${read} answers hold a point. This model is unlikely to ground.`;
    const { results } = tried.find(({ isOwn }) => isOwn) ?? best;
    return { space: null, matches: false, dialects: [], verdict, spaces, trials: results };
  }

  const reads = (name: PromptDialectName): boolean =>
    best.results.every(({ hit, output }) => !hit || pairIn(output, name));
  const offered = promptDialects[own].tool ? [own] : dialectNames;
  const fitting = offered.filter((name) => best.hypothesis.dialects?.(name) && reads(name));
  return {
    space: best.hypothesis.name,
    matches: fitting.includes(own),
    dialects: fitting,
    verdict: `It answers in ${best.hypothesis.name}, and hits ${score}. ${verdictOf(best.hypothesis, fitting, own)}`,
    spaces,
    trials: best.results,
  };
}
