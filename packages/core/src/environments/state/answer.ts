import { isFields, range } from "../../common/index.ts";

/** What an answer must say. */
export interface ExpectedAnswer {
  /** It must give each of these. */
  values: string[];
  /** Other values of the same field in the state. To name one is to hedge. */
  rivals: string[];
}

/** Words of its own that an answer may have around a text. A copy of the page has more. */
const MOST_EXTRA_WORDS = 30;
const NUMBER = /^-?\d+(\.\d+)?$/;
const DATE = /^\d{4}-\d\d-\d\d$/;
/** A date, a number with its sign, or a word. `PO-1042` and `v1.2` are words. */
const TOKEN =
  /\d{4}-\d\d-\d\d(?!\d)|(?<![\p{L}\p{N}])-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?![\p{L}\p{N}]|\.\d)|[\p{L}\p{N}]+(?:[-._@]\p{N}[\p{L}\p{N}]*)*/gu;
const NUMERALS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );
const TRUTH = new Map(Object.entries({ yes: true, true: true, no: false, false: false }));
const MONTHS = range(12).map((month) =>
  new Date(2000, month).toLocaleString("en-US", { month: "long" }).toLowerCase(),
);

/** Rewrites `March 5, 2026` and `5 Mar 2026` as `2026-03-05`. */
function withIsoDates(text: string): string {
  const iso = (whole: string, day: string, name: string, year: string): string => {
    const month = MONTHS.findIndex((each) => each.startsWith(name)) + 1;
    return month > 0 ? [year, month, day].map((n) => String(n).padStart(2, "0")).join("-") : whole;
  };
  return text
    .replace(/\b([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})\b/g, (whole, name, day, year) =>
      iso(whole, day, name, year),
    )
    .replace(/\b(\d\d?)(?:st|nd|rd|th)? (?:of )?([a-z]{3,9})\.?,? (\d{4})\b/g, iso);
}

function tokensOf(text: string): string[] {
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/n['’]t\b/g, " not");
  return (withIsoDates(plain.replaceAll("−", "-")).match(TOKEN) ?? []).map((token) => {
    const digits = token.replaceAll(",", "");
    return NUMBER.test(digits) ? digits.replace(/(\.\d*?)0+$/, "$1").replace(/\.$/, "") : token;
  });
}

/** Where a run of tokens starts, each time. */
const placesOf = (phrase: readonly string[], tokens: readonly string[]): number[] =>
  range(tokens.length).filter((at) => phrase.every((token, index) => tokens[at + index] === token));

const isDenied = (tokens: readonly string[], at: number): boolean => tokens[at - 1] === "not";

/** Only the first figure that the question lacks counts, so that naming many gains nothing. */
function givesFigure(wanted: string, said: readonly string[], asked: readonly string[]): boolean {
  const form = DATE.test(wanted) ? DATE : NUMBER;
  const isNew = (token: string): boolean => form.test(token) && !asked.includes(token);
  const spelled = (token: string): string => {
    const value = ["no", "none"].includes(token) ? 0 : NUMERALS.indexOf(token);
    return value < 0 || asked.includes(token) ? token : String(value);
  };
  const tokens = said.some(isNew) ? said : said.map(spelled);
  const at = tokens.some(isNew) ? tokens.findIndex(isNew) : tokens.indexOf(wanted);
  if (tokens[at] !== wanted || isDenied(tokens, at)) return false;
  const [next = "", then = ""] = tokens.slice(at + 1);
  const other = ["or", "and", "to"].includes(next) ? then : next;
  return other === wanted || !isNew(other);
}

/** Whether an answer gives what is expected, bare or in a short sentence, and offers nothing else. */
export function isRightAnswer(
  answer: string,
  { values, rivals }: ExpectedAnswer,
  instruction: string,
): boolean {
  const [said, asked, wanted] = [tokensOf(answer), tokensOf(instruction), values.map(tokensOf)];
  if (wanted.some((phrase) => phrase.length === 0)) return answer.trim() === values.join(", ");
  const [only = "", ...more] = wanted.flat();
  const isFigure = (token: string): boolean => NUMBER.test(token) || DATE.test(token);
  if (more.length === 0 && isFigure(only)) return givesFigure(only, said, asked);
  if (more.length === 0 && TRUTH.has(only)) {
    const stances = new Set(said.flatMap((token) => TRUTH.get(token) ?? []));
    return stances.size === 1 && stances.has(TRUTH.get(only) === true);
  }

  const covered = new Set<number>();
  for (const phrase of wanted) {
    const places = placesOf(phrase, said).filter((at) => !isDenied(said, at));
    if (places.length === 0) return false;
    for (const at of places) for (const index of range(phrase.length, at)) covered.add(index);
  }
  const extra = said.filter((token, at) => !covered.has(at) && !asked.includes(token));
  const isOffered = (rival: string[]): boolean =>
    placesOf(rival, said).some(
      (at) => !isDenied(said, at) && range(rival.length, at).some((index) => !covered.has(index)),
    ) && placesOf(rival, asked).length === 0;
  const joinsOr = (token: string, at: number): boolean =>
    token === "or" && !covered.has(at) && (covered.has(at - 1) || covered.has(at + 1));
  return (
    extra.length <= MOST_EXTRA_WORDS && !said.some(joinsOr) && !rivals.map(tokensOf).some(isOffered)
  );
}

/** The other values of each field of the state that has one of these. */
export function rivalsIn(state: unknown, values: readonly string[]): string[] {
  const byPath = new Map<string, Set<string>>();
  function walk(value: unknown, path: string): void {
    if (Array.isArray(value)) for (const item of value) walk(item, path);
    else if (isFields(value))
      for (const [key, each] of Object.entries(value)) walk(each, `${path}.${key}`);
    else if (value !== null) byPath.set(path, (byPath.get(path) ?? new Set()).add(String(value)));
  }
  walk(state, "");
  const fields = [...byPath.values()].filter((field) => values.some((value) => field.has(value)));
  return [...new Set(fields.flatMap((field) => [...field]))].filter(
    (rival) => !values.includes(rival),
  );
}
