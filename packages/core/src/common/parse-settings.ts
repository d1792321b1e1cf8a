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

/**
 * Parses what a person typed. A slip with one reading is repaired (`"5"` for 5, `Evaluate` for
 * `evaluate`, one value for a list); anything else is refused with its field and the nearest
 * valid value.
 */
export function parseSettings<T>(schema: z.ZodType<T>, given: unknown): T {
  let document = given;
  let result = schema.safeParse(document, { reportInput: true });
  for (let pass = 0; pass < REPAIR_PASSES && !result.success; pass++) {
    for (const issue of result.error.issues) {
      const repaired = repair(issue);
      if (repaired !== undefined) document = replaced(document, issue.path, repaired);
    }
    result = schema.safeParse(document, { reportInput: true });
  }
  if (result.success) return result.data;
  throw new InputError(result.error.issues.flatMap((issue) => explain(issue, schema)));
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
    const known = keysAt(schema, issue.path);
    return issue.keys.map((key) => ({
      field: fieldOf([...issue.path, key]),
      message: unknownValue("setting", key, known),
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
  return [{ field, message: issue.message }];
}

function keysAt(schema: z.ZodType, path: Path): string[] {
  let node: unknown = z.toJSONSchema(schema, { io: "input" });
  const child = (parent: unknown, key: PropertyKey): unknown =>
    typeof parent === "object" && parent !== null ? Reflect.get(parent, key) : undefined;
  for (const key of path) {
    node = typeof key === "number" ? child(node, "items") : child(child(node, "properties"), key);
  }
  return Object.keys(child(node, "properties") ?? {});
}
