import { z } from "zod";
import { InputError, unknownValue } from "../common/index.ts";
import { loosenerOf } from "./loosen.ts";
import { isFields } from "./record.ts";

const MOST_PROBLEMS = 5;
const LONGEST_SHOWN = 40;

const compiledSchemas = new WeakMap<z.ZodType, z.ZodType>();

/** Generated code reads a record several times faster than the schema does. */
function compiled<Schema extends z.ZodType>(schema: Schema): Schema;
function compiled(schema: z.ZodType): z.ZodType {
  const known = compiledSchemas.get(schema);
  if (known) return known;
  const fast = z.compile(schema);
  compiledSchemas.set(schema, fast);
  return fast;
}

/** Checks a record against a schema, forgiving its spelling. Errors name the place and field. */
export function parseFields<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  place: string,
): z.output<Schema> {
  const fast = compiled(schema);
  // Unlike a failing parse, this collects no problems.
  if (z.validate(fast, value)) return fast.parse(value);
  const loose = fast.safeParse(loosenerOf(schema)(value), { reportInput: true });
  if (loose.success) return loose.data;
  throw new InputError(
    loose.error.issues
      .slice(0, MOST_PROBLEMS)
      .map(innermost)
      .map((issue) => ({
        field: place,
        message: [z.core.toDotPath(issue.path), describe(issue)].filter(Boolean).join(": "),
      })),
  );
}

/** Of a union's readings, the one that got furthest into the value explains the fault best. */
function innermost(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  if (issue.code !== "invalid_union") return issue;
  const [deepest] = issue.errors.flat().sort((a, b) => b.path.length - a.path.length);
  return deepest?.path.length ? { ...deepest, path: [...issue.path, ...deepest.path] } : issue;
}

function describe(issue: z.core.$ZodIssue): string {
  if (issue.code === "invalid_union" && issue.discriminator && isFields(issue.input)) {
    const names = "options" in issue ? issue.options : undefined;
    return describeChoice(issue.input[issue.discriminator], names ?? []);
  }
  if (issue.code === "invalid_value") return describeChoice(issue.input, issue.values);
  if (issue.code === "custom") return issue.message;
  if (issue.input === undefined) return "is missing.";
  if (issue.code === "invalid_union") return `cannot be read from ${show(issue.input)}.`;
  if (issue.code !== "invalid_type") return `${issue.message}.`;
  return `expected ${expectations[issue.expected] ?? `a ${issue.expected}`}, but found ${show(issue.input)}.`;
}

const expectations: Readonly<Record<string, string>> = {
  int: "a whole number",
  tuple: "a list",
  array: "a list",
  object: "an object",
  record: "an object",
};

function describeChoice(given: unknown, names: readonly unknown[]): string {
  if (given === undefined) return "is missing.";
  return unknownValue("value", typeof given === "string" ? given : show(given), names.map(String));
}

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, LONGEST_SHOWN));
  if (Array.isArray(value)) return "a list";
  return isFields(value) ? "an object" : String(value);
}
