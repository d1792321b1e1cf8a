/** A picture's shorter side is scaled into this range, where tags of one size suit it. */
const SHORT_SIDE = { least: 640, most: 900 };
const MOST_LONG_SIDE = 4096;

/** The scale at which a screenshot's marks can be read. */
export function legibleScale(width: number, height: number): number {
  const short = Math.min(width, height);
  const wanted = Math.min(Math.max(short, SHORT_SIDE.least), SHORT_SIDE.most);
  return Math.min(wanted / short, MOST_LONG_SIDE / Math.max(width, height));
}
