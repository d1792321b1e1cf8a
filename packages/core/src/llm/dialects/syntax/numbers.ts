import { type PointSyntax, type Repairs, Unreadable } from "../dialect.ts";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)$/;
const BOX_TOKENS = /<\|box_start\|>(.*?)(?:<\|box_end\|>|$)|<(point|bbox|box)>(.*?)<\/\2>/s;
const ITEM = String.raw`\s*[\w.+-]{1,24}\s*`;
const GROUP = String.raw`[([]${ITEM}(?:,${ITEM}){1,3}[)\]]`;
/** `(x,y)`, `[x1,y1,x2,y2]`, or `(x1,y1),(x2,y2)`. */
const GROUPS = new RegExp(String.raw`${GROUP}(?:\s*,\s*${GROUP})?`, "g");
const CUT_SHORT = /[([][\d\s.,]+$/;

/** A point's two numbers or a box's four, from a list or from text such as "(3, 4)". */
export function coordinates(given: unknown, repairs: Repairs): number[] {
  const isText = typeof given === "string";
  const items: unknown[] = isText
    ? (given.replace(/<[^<>]*>|[()[\]]/g, " ").match(/[^\s,]+/g) ?? [])
    : [given].flat(2);
  const numbers = items.map((item) => {
    if (typeof item === "number") return item;
    if (typeof item !== "string" || !NUMBER.test(item.trim())) return Number.NaN;
    if (!isText) repairs.add("read numbers from strings");
    return Number(item);
  });
  if (!numbers.every(Number.isFinite)) throw new Unreadable("A coordinate is not a number.");
  if (numbers.length !== 2 && numbers.length !== 4) {
    throw new Unreadable("A place has neither two numbers nor four.");
  }
  return numbers;
}

/** The one place that a text gives in brackets, with or without box tokens around it. */
export function findCoordinates(text: string, repairs: Repairs): number[] | undefined {
  const tokens = BOX_TOKENS.exec(text);
  const marked = tokens?.[1] ?? tokens?.[3];
  const within = marked ?? text;
  if (CUT_SHORT.test(within)) throw new Unreadable("The answer is cut off.");
  if (marked !== undefined) return coordinates(marked, repairs);
  const groups = text.match(GROUPS) ?? [];
  // Prose may hold "(x, y)" beside the numbers.
  const numeric = groups.filter((group) => !/[a-z]/i.test(group));
  const places = (numeric.length > 0 ? numeric : groups).map((one) => coordinates(one, repairs));
  if (new Set(places.map(String)).size > 1)
    throw new Unreadable("The answer gives several places.");
  return places[0];
}

/** `(x,y)`, between `before` and `after`. */
export function bracketedPoints(before = "", after = ""): PointSyntax {
  return { read: findCoordinates, write: (pair) => `${before}(${pair.join(",")})${after}` };
}
