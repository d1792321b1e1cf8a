import { at, mean, sum } from "../common/index.ts";
import { area, type Box, centre, contains, type Point, type Step } from "../gui/index.ts";
import { dialects, readAnswer } from "../llm/index.ts";
import { isPointer, lacksScreenSize, referencePoint, screenSize, targetBoxes } from "./place.ts";
import type { Prediction } from "./prediction.ts";

/** A prediction for a step that has a place to hit. */
export interface PointedStep {
  prediction: Prediction;
  target: Box;
  screen: Point;
  isSizeKnown: boolean;
}

/** An attempt's numbers as they were written, before any dialect scaled them. */
interface Sample extends PointedStep {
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
/** A weak agent lands within this share of the screen. So does luck, so it takes many points. */
const NEAR = { share: 0.1, points: 30 };
/** Another reading must hit this many times as often as the given one, and as luck would. */
const LEAD = 2.5;
const LEAST_SHARE = 0.25;
const SIGNIFICANCE = 0.01;
/** Pairing each point with the target this many steps on shows what luck would hit. */
const SHIFTS = [1, 2, 3, 5, 7];
/** More points would cost time, and settle nothing more. */
const MOST_SAMPLES = 5_000;
const OFF_SCREEN = { share: 0.6, points: 10, mostHits: 0.1 };

/** What a resizing may make the same for screens of different sizes, as a length on each axis. */
const RESIZINGS: Record<string, (screen: Point) => Point> = {
  size: (screen) => screen,
  width: ([width]) => [width, width],
  height: ([, height]) => [height, height],
  "longer side": (screen) => [Math.max(...screen), Math.max(...screen)],
  "number of pixels": ([width, height]) => [Math.sqrt(width * height), Math.sqrt(width * height)],
};

const IN_PIXELS = "A point is [x, y] in pixels of the original screenshot.";

const times = (a: Point, b: Point): Point => [a[0] * b[0], a[1] * b[1]];

export function pointedStepOf(
  step: Step,
  prediction: Prediction | undefined,
): PointedStep | undefined {
  if (!prediction || !isPointer(step.action)) return undefined;
  const { width, height } = screenSize(step);
  const [smallest] = targetBoxes(step).toSorted((a, b) => area(a) - area(b));
  const point = smallest ? undefined : referencePoint(step);
  const target = point ? grown([...point, ...point], [width, height], RADIUS) : smallest;
  return (
    target && { prediction, target, screen: [width, height], isSizeKnown: !lacksScreenSize(step) }
  );
}

/** The box, made to reach at least this share of the screen from its centre. */
function grown(box: Box, [width, height]: Point, share: number): Box {
  const [x, y] = centre(box);
  const [dx, dy] = [Math.max(share * width, x - box[0]), Math.max(share * height, y - box[1])];
  return [x - dx, y - dy, x + dx, y + dy];
}

function pointIn({ action }: Pick<Prediction, "action">): Point | undefined {
  return action && "point" in action && action.type !== "scroll" ? action.point : undefined;
}

function hitsAsGiven({ prediction, target }: PointedStep): boolean {
  const point = pointIn(prediction);
  return point !== undefined && contains(target, point);
}

/** Why these points are plainly not in the screen's pixels, if so. Missing the targets is no reason. */
export function wrongSpace(attempts: readonly PointedStep[]): string | undefined {
  if (attempts.filter(hitsAsGiven).length * LEAD > attempts.length) return undefined;
  const stride = Math.ceil(attempts.length / MOST_SAMPLES);
  // Luck is measured among neighbours, whose points compare only on screens of one size.
  const samples = distinctSamples(attempts.filter((_, index) => index % stride === 0)).sort(
    (a, b) => a.screen[0] - b.screen[0] || a.screen[1] - b.screen[1],
  );
  if (samples.length === 0) return undefined;
  return betterReading(samples, "hit") ?? nearerReading(samples) ?? outOfRange(samples);
}

function nearerReading(samples: readonly Sample[]): string | undefined {
  if (samples.length < NEAR.points) return undefined;
  const near = samples.map((each) => ({
    ...each,
    target: grown(each.target, each.screen, NEAR.share),
  }));
  return betterReading(near, "come near", hitsByOffset(near));
}

/** `baseline` is how many hits any fit would get, which a fitted reading must far exceed. */
function betterReading(samples: readonly Sample[], verb: string, baseline = 0): string | undefined {
  const given = samples.filter(hitsAsGiven).length;
  const fixed = [...namedReadings(samples), scaled([2, 2]), scaled([0.5, 0.5])];
  const best = [...fixed, ...fittedReadings(samples)]
    .map((reading) => ({ reading, hits: hitsOf(samples, reading.place) }))
    .sort((a, b) => b.hits - a.hits)
    .find(({ reading, hits }) =>
      isConvincing(samples, reading, hits, reading.isFitted ? Math.max(given, baseline) : given),
    );
  if (!best) return undefined;
  const { space, remedy } = best.reading;
  return `The points are in another coordinate space: read as ${space}, ${best.hits} of ${samples.length} tried ${verb} their targets, and as given ${given} do. ${IN_PIXELS} ${remedy}`;
}

/** The same point for the same target is evidence only once. */
function distinctSamples(attempts: readonly PointedStep[]): Sample[] {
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
function medians(
  samples: readonly Sample[],
  of: (target: number, point: number, side: number) => number,
): Point {
  const along = (axis: 0 | 1): number => {
    const values = samples.map(({ target, written, screen }) =>
      of(centre(target)[axis], written[axis], screen[axis]),
    );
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

function fittedReadings(samples: readonly Sample[]): Reading[] {
  const ratio = (target: number, point: number): number => target / point;
  const sizesDiffer = new Set(samples.map(({ screen }) => String(screen))).size > 1;
  const resized = Object.entries(sizesDiffer ? RESIZINGS : {}).map(([same, lengths]): Reading => {
    const scale = medians(
      samples.map((each) => ({ ...each, written: times(each.written, lengths(each.screen)) })),
      ratio,
    );
    return {
      space: `pixels of screenshots that were all resized to one ${same}`,
      remedy:
        "Scale each point back to its own screenshot, or for a `dialect`, give the model's `minPixels` and `maxPixels`.",
      place: (written, screen) => times(times(written, lengths(screen)), scale),
      leastShare: LEAST_SHARE,
    };
  });
  return [scaled(medians(samples, ratio)), ...resized].map((each) => ({ ...each, isFitted: true }));
}

/** An agent that always misses to one side is in the right space, though a scale may half fit it. */
function hitsByOffset(samples: readonly Sample[]): number {
  const [dx, dy] = medians(samples, (target, point) => target - point);
  const [across, down] = medians(samples, (target, point, side) => (target - point) / side);
  return Math.max(
    hitsOf(samples, ([x, y]) => [x + dx, y + dy]),
    hitsOf(samples, ([x, y], [width, height]) => [x + across * width, y + down * height]),
  );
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

  const outside = samples.filter(({ prediction, target, screen, isSizeKnown }) => {
    const isOn = (point?: Point): boolean => !!point && contains([0, 0, ...screen], point);
    // On a long page the target itself may lie below the screen.
    return isSizeKnown && isOn(centre(target)) && !isOn(pointIn(prediction));
  });
  const different = new Set(outside.map(({ written }) => String(written))).size;
  if (different < OFF_SCREEN.points || outside.length < OFF_SCREEN.share * samples.length)
    return undefined;
  if (samples.filter(hitsAsGiven).length > OFF_SCREEN.mostHits * samples.length) return undefined;
  if (hitsByOffset(samples) > samples.length / 2) return undefined;
  const { written, screen } = at(outside, 0);
  return `The points are in another coordinate space: ${outside.length} of ${samples.length} lie outside their screens, such as [${written.join(", ")}] on one of ${screen.join("x")}. ${IN_PIXELS}`;
}
