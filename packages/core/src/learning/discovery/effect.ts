import { type Fields, isFields, wordsOf } from "../../common/index.ts";
import {
  type Difference,
  diff,
  type HeldWrite,
  type StateRules,
  webUrl,
  withoutSecrets,
} from "../../environments/index.ts";
import { hasState, type Screen } from "../../gui/index.ts";
import { hasWords, lasting, nameOf } from "./locator.ts";

/** More new texts than this are a page's contents, and no message about what was done. */
const MOST_MESSAGES = 3;

/** What an action did to the app's data. */
export interface Effect {
  /** Empty where the state cannot be read. */
  differences: Difference[];
  writes: HeldWrite[];
  /** Equal for effects that differ only in their records and values. */
  shape: string;
  /** What the page then said. */
  messages: string[];
}

export const keysOf = ({ trail }: Difference): string[] => trail.map(({ key }) => key);

/** An address without its query and its records' numbers. */
export function pathOf(url = ""): string {
  const { pathname = "", hash = "" } = webUrl(url) ?? {};
  return `${pathname}${hash.replace(/\?.*/, "")}`.replace(/[^/#]*\d[^/#]*/g, "*");
}

function shapeOf(difference: Difference): string {
  const { before, after, edited } = difference;
  const what = before && after ? edited.toSorted().join() : before ? "-" : "+";
  return lasting(`${keysOf(difference).join(".")} ${what}`);
}

/** Counters and totals follow whatever else was changed. */
export const isTally = ({ before, after, edited }: Difference): boolean =>
  before !== undefined &&
  after !== undefined &&
  edited.every((field) => typeof after[field] === "number");

export function messagesOn({ elements = [] }: Screen, earlier: readonly Screen[]): string[] {
  const known = new Set(earlier.flatMap((screen) => (screen.elements ?? []).map(nameOf)));
  const fresh = elements.filter(
    (each) => !hasState(each, "clickable") && hasWords(each.text) && !known.has(nameOf(each)),
  );
  // A page appends its passing messages to its end.
  const likely = fresh.filter((each) => each.role === "alert" || elements.slice(-3).includes(each));
  return (fresh.length <= MOST_MESSAGES ? fresh : likely).map(nameOf);
}

export interface Aftermath {
  /** Absent where the state cannot be read. */
  states?: { before: Fields; after: Fields };
  writes: HeldWrite[];
  screen: Screen;
  /** The screens on the way. */
  earlier: readonly Screen[];
}

/** Nothing if no data changed. */
export function effectOf(
  { states, writes: all, screen, earlier }: Aftermath,
  rules: StateRules,
): Effect | undefined {
  const differences = (states ? diff(states.before, states.after, rules.ignore ?? []) : []).map(
    (each) => withoutSecrets(each, rules),
  );
  const writes = states ? [] : all.filter(({ kind }) => kind !== "confirm");
  const shapes = [
    ...(differences.every(isTally)
      ? differences
      : differences.filter((each) => !isTally(each))
    ).map(shapeOf),
    ...writes.map(
      (write) => `${write.kind === "request" ? write.method : "SEND"} ${pathOf(write.url)}`,
    ),
  ];
  if (shapes.length === 0) return undefined;
  const shape = [...new Set(shapes)].sort().join("; ");
  return { differences, writes, shape, messages: messagesOn(screen, earlier) };
}

/** The values that an effect wrote, each with its field. */
export function writtenBy({
  differences,
}: Effect): { difference: Difference; field: string; value: unknown }[] {
  return differences.flatMap((difference) => {
    const { before, after = {}, edited } = difference;
    return (before ? edited : Object.keys(after)).map((field) => ({
      difference,
      field,
      value: after[field],
    }));
  });
}

/** Whether it stored this text, in any spelling: "Reply all" may be kept as `reply-all`. */
export function echoes(effect: Effect, text: string): boolean {
  const spelled = (value: unknown): string => wordsOf(String(value)).join("");
  return (
    hasWords(text) &&
    (writtenBy(effect).some(({ value }) => spelled(value) === spelled(text)) ||
      effect.writes.some((write) => "body" in write && spelled(write.body).includes(spelled(text))))
  );
}

/** The names of the fields of every list's records. */
function recordKeysIn(value: unknown, isRecord = false): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => recordKeysIn(item, true));
  if (!isFields(value)) return [];
  return Object.entries(value).flatMap(([key, each]) => [
    ...(isRecord ? [key] : []),
    ...recordKeysIn(each, isRecord),
  ]);
}

/** The edited fields that are outside any list, to be ignored. A name that records have too would hide their changes. */
export function looseFieldsOf(before: Fields, after: Fields, ignore: readonly string[]): string[] {
  const paths = diff(before, after, ignore)
    .filter(({ ids }) => ids.every((id) => id === undefined))
    .flatMap((difference) =>
      difference.edited.map((field) => [...keysOf(difference), field].join(".")),
    );
  const taken = new Set(paths.length > 0 ? recordKeysIn(before) : []);
  return paths.filter((path) => !taken.has(path));
}
