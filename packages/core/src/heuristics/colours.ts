import colourNames from "color-name";
import { range } from "../common/index.ts";

type Rgb = readonly [number, number, number];

/** How far, in each channel, two colours may differ and still pass for the same. */
const SAME_WITHIN = 24;
const KIN_DEGREES = 25;
/** With less between its strongest and its weakest channel, a colour is a grey. */
const LEAST_CHROMA = 20;
const HUES_NAMED = 12;

const named = new Map<string, Rgb>(Object.entries(colourNames));

/** The colour that CSS knows by this word. */
export function colourNamed(word: string): Rgb | undefined {
  return named.get(word);
}

/** From `#rrggbb`. */
export function rgbOf(colour: string): Rgb {
  const bits = Number.parseInt(colour.slice(1), 16);
  return [bits >> 16, (bits >> 8) & 255, bits & 255];
}

/** In degrees. Nothing for a grey. */
function hueOf([red, green, blue]: Rgb): number | undefined {
  if (Math.max(red, green, blue) - Math.min(red, green, blue) < LEAST_CHROMA) return undefined;
  const radians = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  return ((radians * 180) / Math.PI + 360) % 360;
}

/** One of a few names, shared by colours that look alike. */
export function familyOf(colour: Rgb): string {
  const hue = hueOf(colour);
  if (hue === undefined) return `grey${Math.floor(colour[0] / 86)}`;
  return `hue${Math.round((hue * HUES_NAMED) / 360) % HUES_NAMED}`;
}

/** `kin` is a lighter or darker shade. */
export function likenessOf(a: Rgb, b: Rgb): "same" | "kin" | undefined {
  if (range(3).every((channel) => Math.abs((a[channel] ?? 0) - (b[channel] ?? 0)) <= SAME_WITHIN))
    return "same";
  const [first, second] = [hueOf(a), hueOf(b)];
  if (first === undefined || second === undefined) return undefined;
  const apart = Math.abs(first - second);
  return Math.min(apart, 360 - apart) <= KIN_DEGREES ? "kin" : undefined;
}
