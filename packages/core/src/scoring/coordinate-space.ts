import { at, mean, sum } from "../common/index.ts";
import { dialects, readAnswer } from "../dialects/index.ts";
import { area, type Box, centre, contains, type Point, type Step } from "../gui/index.ts";
import { isPointer, lacksScreenSize, referencePoint, screenSize, targetBoxes } from "./place.ts";
import type { Prediction } from "./prediction.ts";

/** A prediction for a step that has a place to hit. */
export interface Attempt {
  prediction: Prediction;
  target: Box;
  screen: Point;
  isSizeKnown: boolean;
}

/** An attempt's numbers as they were written, before any dialect scaled them. */
interface Sample extends Attempt {
  written: Point;
}

interface Reading {
  /** What the numbers would be, and what to do about it. */
  space: string;
  remedy: string;
  place(written: Point, screen: Point): Point;
  /** It must hit this share of the targets. */
  leastShare: number;
  /** One that was fitted to the targets is sure to hit a few. */
  isFitted?: boolean;
}

/** Around a reference point that has no box, as a share of the screen. */
const RADIUS = 0.04;
/** Another reading must hit this many times as often as the given one, and as luck would. */
const LEAD = 2.5;
const LEAST_SHARE = 0.25;
const SIGNIFICANCE = 0.01;
/** Pairing each point with the target this many steps on shows what luck would hit. */
const SHIFTS = [1, 2, 3, 5, 7];
/** More points would cost time, and settle nothing more. */
const MOST_SAMPLES = 5_000;
const OFF_SCREEN = { share: 0.9, points: 10 };

const IN_PIXELS = "A point is [x, y] in pixels of the original screenshot.";

export function attemptOf(step: Step, prediction: Prediction | undefined): Attempt | undefined {
  if (!prediction || !isPointer(step.action)) return undefined;
  const { width, height } = screenSize(step);
  const [smallest] = targetBoxes(step).toSorted((a, b) => area(a) - area(b));
  const point = smallest ? undefined : referencePoint(step);
  const [dx, dy] = [RADIUS * width, RADIUS * height];
  const target: Box | undefined = point
    ? [point[0] - dx, point[1] - dy, point[0] + dx, point[1] + dy]
    : smallest;
  return (
    target && { prediction, target, screen: [width, height], isSizeKnown: !lacksScreenSize(step) }
  );
}

function pointIn({ action }: Pick<Prediction, "action">): Point | undefined {
  return action && "point" in action && action.type !== "scroll" ? action.point : undefined;
}

function hitsAsGiven({ prediction, target }: Attempt): boolean {
  const point = pointIn(prediction);
  return point !== undefined && contains(target, point);
}

/** Why these points are plainly not in the screen's pixels, if so. Missing the targets is no reason. */
export function wrongSpace(attempts: readonly Attempt[]): string | undefined {
  if (attempts.filter(hitsAsGiven).length * LEAD > attempts.length) return undefined;
  const stride = Math.ceil(attempts.length / MOST_SAMPLES);
  const samples = distinctSamples(attempts.filter((_, index) => index % stride === 0));
  if (samples.length === 0) return undefined;
  const given = samples.filter(hitsAsGiven).length;
  const fitted = { ...scaled(medians(samples, (target, point) => target / point)), isFitted: true };
  const best = [...namedReadings(samples), scaled([2, 2]), scaled([0.5, 0.5]), fitted]
    .map((reading) => ({ reading, hits: hitsOf(samples, reading.place) }))
    .sort((a, b) => b.hits - a.hits)
    .find(({ reading, hits }) => isConvincing(samples, reading, hits, given));
  if (best) {
    const { space, remedy } = best.reading;
    return `The points are in another coordinate space: read as ${space}, ${best.hits} of ${samples.length} tried hit their targets, and as given ${given} do. ${IN_PIXELS} ${remedy}`;
  }
  return outOfRange(samples);
}

/** The same point for the same target is evidence only once. */
function distinctSamples(attempts: readonly Attempt[]): Sample[] {
  const samples = new Map<string, Sample>();
  for (const attempt of attempts) {
    const { dialect, output = "" } = attempt.prediction;
    const written = pointIn(
      dialect ? readAnswer(output, { dialect: dialects[dialect] }) : attempt.prediction,
    );
    if (written) samples.set(`${written} ${attempt.target}`, { ...attempt, written });
  }
  return [...samples.values()];
}

function hitsOf(samples: readonly Sample[], place: Reading["place"], shift = 0): number {
  return samples.filter(({ target, screen }, index) =>
    contains(target, place(at(samples, (index + shift) % samples.length).written, screen)),
  ).length;
}

function namedReadings(samples: readonly Sample[]): Reading[] {
  const shares = [1, 100, 1000].map((extent): Reading => {
    const isWithin = ([x, y]: Point): boolean => x <= extent && y <= extent;
    // Points that stop where many targets go on need fewer hits to be believed.
    const stopShort =
      samples.every(({ written }) => isWithin(written)) &&
      mean(samples.map(({ target }) => Number(isWithin(centre(target))))) < 0.5;
    const dialect = extent === 1000 ? ", or send the model's `output` with its `dialect`" : "";
    return {
      space: `coordinates from 0 to ${extent}`,
      remedy: `Multiply x by the screen's width / ${extent} and y by its height / ${extent}${dialect}.`,
      place: ([x, y], [width, height]) => [(x * width) / extent, (y * height) / extent],
      leastShare: stopShort ? 0.05 : LEAST_SHARE,
    };
  });
  const pixels: Reading = {
    space: "pixels",
    remedy: "Give no `dialect` that scales them.",
    place: (written) => written,
    leastShare: LEAST_SHARE,
  };
  return [pixels, ...shares].flatMap((reading) => [
    reading,
    {
      ...reading,
      space: `${reading.space} with y before x`,
      remedy: `Put x first.${reading === pixels ? "" : ` ${reading.remedy}`}`,
      place: ([y, x], screen) => reading.place([x, y], screen),
    },
  ]);
}

/** The middle value, on each axis, of a figure that relates a target's centre to its point. */
function medians(samples: readonly Sample[], of: (target: number, point: number) => number): Point {
  const along = (axis: 0 | 1): number => {
    const values = samples.map(({ target, written }) => of(centre(target)[axis], written[axis]));
    return Float64Array.from(values).sort()[samples.length >> 1] ?? Number.NaN;
  };
  return [along(0), along(1)];
}

/** As from a resized screenshot, or a display with two pixels to a point. */
function scaled([across, down]: Point): Reading {
  return {
    space: "pixels of a resized screenshot",
    remedy: `Multiply x by about ${across.toPrecision(3)} and y by about ${down.toPrecision(3)}, or for a \`dialect\`, give the model's \`minPixels\` and \`maxPixels\`.`,
    place: ([x, y]) => [x * across, y * down],
    leastShare: LEAST_SHARE,
  };
}

/** An agent that always misses to one side is in the right space, though a scale may half fit it. */
function hitsByOffset(samples: readonly Sample[]): number {
  const [dx, dy] = medians(samples, (target, point) => target - point);
  return hitsOf(samples, ([x, y]) => [x + dx, y + dy]);
}

/** To within the rounding of thousandths, which is no luck even on a single target. */
function isDeadCentre({ written, screen, target }: Sample, place: Reading["place"]): boolean {
  const [point, middle] = [place(written, screen), centre(target)];
  return ([0, 1] as const).every(
    (axis) => Math.abs(point[axis] - middle[axis]) <= screen[axis] / 1000,
  );
}

function isConvincing(
  samples: readonly Sample[],
  { place, leastShare, isFitted }: Reading,
  hits: number,
  given: number,
): boolean {
  if (!isFitted && given === 0 && samples.every((sample) => isDeadCentre(sample, place)))
    return true;
  if (hits < Math.max(isFitted ? 5 : 2, leastShare * samples.length)) return false;
  const byArea = sum(samples.map(({ target, screen }) => area(target) / (screen[0] * screen[1])));
  const shifts = SHIFTS.filter((shift) => shift < samples.length);
  const expected = Math.max(given, byArea, mean(shifts.map((by) => hitsOf(samples, place, by))));
  const byOffset = hitsByOffset(samples);
  // Chernoff's bound on the chance of so many hits.
  const luck = Math.exp(hits - expected + hits * Math.log(expected / hits));
  const beatsOffset = isFitted ? hits > byOffset : hits >= byOffset;
  return hits >= LEAD * expected && beatsOffset && luck < SIGNIFICANCE;
}

/** What the numbers show by themselves, even if the agent hits nothing in any space. */
function outOfRange(samples: readonly Sample[]): string | undefined {
  const numbers = samples.flatMap(({ written }) => written);
  const areFractions =
    numbers.every((number) => number >= 0 && number <= 1) &&
    !numbers.every(Number.isInteger) &&
    samples.some(({ target }) => Math.max(...centre(target)) > 1);
  if (areFractions)
    return `The points are in another coordinate space: every coordinate is from 0 to 1. ${IN_PIXELS} Multiply x by the screen's width and y by its height.`;

  const outside = samples.filter(({ prediction, screen, isSizeKnown }) => {
    const point = pointIn(prediction);
    return isSizeKnown && !(point && contains([0, 0, ...screen], point));
  });
  const different = new Set(outside.map(({ written }) => String(written))).size;
  if (different < OFF_SCREEN.points || outside.length < OFF_SCREEN.share * samples.length)
    return undefined;
  if (hitsByOffset(samples) > samples.length / 2) return undefined;
  const { written, screen } = at(outside, 0);
  return `The points are in another coordinate space: ${outside.length} of ${samples.length} lie outside their screens, such as [${written.join(", ")}] on one of ${screen.join("x")}. ${IN_PIXELS}`;
}
