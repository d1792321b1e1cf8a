import { z } from "zod";
import { InputError, type Problem } from "./input-error.ts";
import { unknownValue } from "./nearest.ts";

type Issue = z.core.$ZodIssue;
type Path = readonly PropertyKey[];

const TRUTH = new Map([
  ["true", true],
  ["yes", true],
  ["false", false],
  ["no", false],
]);
/** A repair can uncover another, as when `seeds: "7"` becomes a list and then a number. */
const REPAIR_PASSES = 3;

/** A schema's own message comes before these. */
const parsing = { reportInput: true, error: plainMessage };

const TYPE_NAMES: Readonly<Record<string, string>> = {
  int: "a whole number",
  number: "a number",
  string: "text",
  boolean: "true or false",
  array: "a list",
  object: "a group of `name: value` settings",
  record: "a group of `name: value` pairs",
};
const LONGEST_SHOWN = 40;

/**
 * Parses what a person typed. A slip with one reading is repaired (`"5"` for 5, `Evaluate` for
 * `evaluate`, one value for a list); anything else is refused with its field and the nearest
 * valid value.
 */
export function parseSettings<T>(schema: z.ZodType<T>, given: unknown): T {
  let document = given;
  let result = schema.safeParse(document, parsing);
  for (let pass = 0; pass < REPAIR_PASSES && !result.success; pass++) {
    for (const issue of result.error.issues) {
      const repaired = repair(issue);
      if (repaired !== undefined) document = replaced(document, issue.path, repaired);
    }
    result = schema.safeParse(document, parsing);
  }
  if (result.success) return result.data;
  throw new InputError(result.error.issues.flatMap((issue) => explain(issue, schema)));
}

function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "is missing.";
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}, not ${show(issue.input)}.`;
    case "too_small":
      return bound(issue.origin, issue.inclusive ? "at least" : "more than", issue.minimum);
    case "too_big":
      return bound(issue.origin, issue.inclusive ? "at most" : "less than", issue.maximum);
    case "not_multiple_of":
      return `must be a multiple of ${issue.divisor}.`;
    case "invalid_key":
      return `this name ${issue.issues[0]?.message ?? "is not valid."}`;
    default:
      return undefined;
  }
}

function bound(origin: string, relation: string, limit: number | bigint): string {
  const figure = limit.toLocaleString("en-US", { maximumFractionDigits: 20 });
  if (origin !== "string" && origin !== "array") return `must be ${relation} ${figure}.`;
  if (relation === "at least" && limit === 1) return "must not be empty.";
  return `must have ${relation} ${figure} ${origin === "string" ? "characters" : "items"}.`;
}

function show(value: unknown): string {
  if (value === null) return "empty";
  if (Array.isArray(value)) return "a list";
  if (typeof value === "object") return "a group of settings";
  return typeof value === "string" ? JSON.stringify(value.slice(0, LONGEST_SHOWN)) : String(value);
}

function repair(issue: Issue): unknown {
  const { input } = issue;
  const text = typeof input === "string" ? input.trim().toLowerCase() : undefined;
  if (issue.code === "invalid_value") {
    return issue.values.find((value) => String(value).toLowerCase() === text);
  }
  if (issue.code !== "invalid_type") return undefined;
  if (issue.expected === "number" && text && /^-?\d*\.?\d+(e-?\d+)?$/.test(text))
    return Number(text);
  if (issue.expected === "boolean" && text) return TRUTH.get(text);
  if (issue.expected === "string" && typeof input === "number") return String(input);
  if (issue.expected === "array" && (text || typeof input === "number")) return [input];
  return undefined;
}

function replaced(document: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  if (Array.isArray(document)) {
    return document.map((item, index) => (index === key ? replaced(item, rest, value) : item));
  }
  if (typeof document !== "object" || document === null) return document;
  return { ...document, [key]: replaced(Reflect.get(document, key), rest, value) };
}

function explain(issue: Issue, schema: z.ZodType): Problem[] {
  const fieldOf = (path: Path): string => z.core.toDotPath(path) || "experiment";
  const field = fieldOf(issue.path);
  if (issue.code === "unrecognized_keys") {
    const known = shapesAt(schema, issue.path).flatMap((shape) =>
      Object.keys(child(shape, "properties") ?? {}),
    );
    return issue.keys.map((key) => ({
      field: fieldOf([...issue.path, key]),
      message: unknownValue(
        "setting",
        key,
        known.filter((other) => other !== key),
      ),
    }));
  }
  if (issue.code === "invalid_value") {
    const valid = issue.values.map(String);
    const refusal =
      issue.input === undefined
        ? "is missing."
        : unknownValue(
            "value",
            typeof issue.input === "string" ? issue.input : JSON.stringify(issue.input),
            valid,
          );
    return [{ field, message: `${refusal} Valid values: ${valid.join(", ")}.` }];
  }
  if (issue.code === "invalid_union" && issue.discriminator !== undefined) {
    const values = shapesAt(schema, issue.path).map((shape) => String(child(shape, "const")));
    return explain(
      { ...issue, code: "invalid_value", values, input: child(issue.input, issue.discriminator) },
      schema,
    );
  }
  return [{ field, message: issue.message }];
}

const child = (parent: unknown, key: PropertyKey): unknown =>
  typeof parent === "object" && parent !== null ? Reflect.get(parent, key) : undefined;

/** The JSON Schemas that may stand at a path: several, where there is a union. */
function shapesAt(schema: z.ZodType, path: Path): unknown[] {
  const spread = (node: unknown): unknown[] => [child(node, "oneOf") ?? node].flat();
  let nodes = spread(z.toJSONSchema(schema, { io: "input" }));
  for (const key of path) {
    nodes = nodes.flatMap((node) =>
      spread(
        typeof key === "number" ? child(node, "items") : child(child(node, "properties"), key),
      ),
    );
  }
  return nodes;
}
