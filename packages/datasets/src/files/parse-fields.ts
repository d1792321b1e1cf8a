import { coercion, InputError, isFields, unknownValue } from "@tandem/core/common";
import { z } from "zod";
import { asBuffer } from "./text.ts";

const MOST_PROBLEMS = 5;
const LONGEST_SHOWN = 40;

const SCALARS = ["string", "number", "boolean", "enum", "literal"];
const COLLECTIONS = ["array", "tuple", "object", "record"];

/** Null is an absent field. TFRecord has only lists and bytes, and tables hold JSON as text. */
const coerceTo = coercion({
  numeral: /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i,
  unpack(schema) {
    if (schema instanceof z.ZodOptional && !(schema.unwrap() instanceof z.ZodString))
      return (value) => (value === "" ? undefined : value);
    const { type } = schema._zod.def;
    const isScalar = SCALARS.includes(type);
    const isCollection = COLLECTIONS.includes(type) || schema instanceof z.ZodDiscriminatedUnion;
    return (packed) => {
      if (!isScalar && !isCollection) return packed ?? undefined;
      const item = isScalar && Array.isArray(packed) && packed.length === 1 ? packed[0] : packed;
      const value = item instanceof Uint8Array ? asBuffer(item).toString() : item;
      return isCollection && typeof value === "string" ? fromJson(value) : (value ?? undefined);
    };
  },
});

/** Text that is not JSON is left for the schema to refuse. */
function fromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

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
  const loose = fast.safeParse(coerceTo(schema)(value), { reportInput: true });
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
