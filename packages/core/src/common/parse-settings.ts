import { z } from "zod";
import { coercion } from "./coerce.ts";
import { at } from "./collections.ts";
import { isFields } from "./fields.ts";
import { InputError, type Problem } from "./input-error.ts";
import { unknownValue } from "./nearest.ts";
import { requestMessage, TYPE_NAMES } from "./request-message.ts";

type Issue = z.core.$ZodIssue;
type Path = readonly PropertyKey[];

/** A list of numbers is never this long, so a larger number is no count of its items. */
const LARGEST_COUNT = 10_000;
const MOST_VALUES = 200_000;
const MOST_PROBLEMS = 20;
const LONGEST_FIELD = 200;

/** One value stands for a list of one, unless it could also mean several. */
const coerceTo = coercion({
  // No leading zero: `010` is 8 to some readers of YAML, and a code to most people.
  numeral: /^([+-]?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[+-]?\d+)?|0x[\da-f]+|0o[0-7]+)$/i,
  unpack(schema) {
    const item = schema instanceof z.ZodArray ? schema.element : undefined;
    if (!item || item instanceof z.ZodUnion) return (value) => value;
    const counts = item instanceof z.core.$ZodNumber;
    return (value) =>
      isScalar(value) && !String(value).includes(",") && !(counts && isCount(value))
        ? [value]
        : value;
  },
});

const isScalar = (value: unknown): boolean => value !== undefined && typeof value !== "object";
const isCount = (value: unknown): boolean => Number(value) <= LARGEST_COUNT;

/** A schema's own message comes before these. */
const parsing = { reportInput: true, error: plainMessage };

const LONGEST_SHOWN = 40;

/**
 * Parses what a person typed. A slip with one reading passes (`"5"` for 5, `Evaluate` for
 * `evaluate`, one value for a list); anything else is refused with its field and the nearest
 * valid value.
 */
export function parseSettings<T>(schema: z.ZodType<T>, given: unknown): T {
  refuseExcess(given);
  const result = schema.safeParse(coerceTo(schema)(given), parsing);
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, MOST_PROBLEMS);
  throw new InputError(issues.flatMap(explain).slice(0, MOST_PROBLEMS));
}

function refuseExcess(given: unknown): void {
  let values = 0;
  function walk(value: unknown, path: PropertyKey[]): void {
    if (++values > MOST_VALUES)
      throw InputError.at(fieldOf(path), `is past the limit of ${MOST_VALUES} values in all.`);
    // Zod would drop it without a word.
    if (path.at(-1) === "__proto__") throw InputError.at(fieldOf(path), "this name is reserved.");
    if (typeof value !== "object" || value === null) return;
    for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value))
      walk(member, [...path, key]);
  }
  walk(given, []);
}

const fieldOf = (path: Path): string =>
  z.core.toDotPath(path).slice(0, LONGEST_FIELD) || "experiment";

/** Why a value was not simply taken for the type that is wanted. */
function advice(expected: string, input: unknown): string {
  if (expected === "string" && input === null)
    return " Leave it out, or put a word such as null in quotes.";
  if (expected === "string" && typeof input === "number")
    return " So long a number loses digits: put it in quotes.";
  if (expected === "number" && /^[+-]?0\d/.test(String(input))) return " Drop the leading zero.";
  if (expected !== "array" || !isScalar(input)) return "";
  const text = String(input).slice(0, LONGEST_SHOWN);
  if (text.includes(","))
    return ` That is ambiguous: write [${text}] for several items, or ["${text}"] for one.`;
  return isCount(input)
    ? ` That is ambiguous: it could say how many, or which one. Write [${text}] for that one alone, or list them all.`
    : "";
}

function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "is missing.";
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}, not ${show(issue.input)}.${advice(issue.expected, issue.input)}`;
    case "unrecognized_keys": {
      // A line for each key, since only here is its schema at hand.
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      const keys = issue.keys.slice(0, MOST_PROBLEMS);
      return keys.map((key) => unknownValue("setting", key, known)).join("\n");
    }
    default:
      return requestMessage(issue);
  }
}

function show(value: unknown): string {
  if (value === null) return "empty";
  if (Array.isArray(value)) return "a list";
  if (typeof value === "object") return "a group of settings";
  return typeof value === "string" ? JSON.stringify(value.slice(0, LONGEST_SHOWN)) : String(value);
}

function explain(issue: Issue): Problem[] {
  const field = fieldOf(issue.path);
  if (issue.code === "unrecognized_keys") {
    return issue.message.split("\n").map((message, index) => ({
      field: fieldOf([...issue.path, at(issue.keys, index)]),
      message,
    }));
  }
  if (issue.code === "invalid_value") return [refuseChoice(field, issue.input, issue.values)];
  if ("options" in issue && issue.options && issue.discriminator && isFields(issue.input))
    return [refuseChoice(field, issue.input[issue.discriminator], issue.options)];
  return [{ field, message: issue.message }];
}

function refuseChoice(field: string, given: unknown, choices: readonly unknown[]): Problem {
  const valid = choices.map(String);
  const text = typeof given === "string" ? given : JSON.stringify(given);
  const refusal = given === undefined ? "is missing." : unknownValue("value", text, valid);
  return { field, message: `${refusal} Valid values: ${valid.join(", ")}.` };
}
