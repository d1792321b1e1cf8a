import { z } from "zod";
import { isFields } from "./fields.ts";

type Schema = z.core.$ZodType;
type Coerce = (value: unknown) => unknown;

/** What differs between the sources of values. */
export interface Spelling {
  /** The texts that stand for numbers. */
  numeral: RegExp;
  /** The step that comes before a value is coerced to this schema. Undefined is an absent value. */
  unpack(schema: Schema): Coerce;
}

const TRUTH = { true: true, yes: true, false: false, no: false };

/**
 * Converts values to the types that a schema expects: numbers to text and back, and names in
 * another case or spacing. Whatever else is wrong is left for the schema to report. `z.coerce` does
 * not serve: it reads `""` as 0 and `"no"` as true, and would loosen these schemas in the API too.
 */
export function coercion({ numeral, unpack }: Spelling): (schema: Schema) => Coerce {
  // A schema is inspected once, rather than for each of millions of values.
  const built = new WeakMap<Schema, Coerce>();

  function to(schema: Schema): Coerce {
    const known = built.get(schema);
    if (known) return known;
    const [first, second] = [unpack(schema), build(schema)];
    const coerce: Coerce = (value) => second(first(value));
    built.set(schema, coerce);
    return coerce;
  }

  function build(schema: Schema): Coerce {
    if (schema instanceof z.core.$ZodString) return asText;
    if (schema instanceof z.core.$ZodNumber)
      return (value) =>
        typeof value === "bigint" || (typeof value === "string" && numeral.test(value.trim()))
          ? Number(value)
          : value;
    if (schema instanceof z.ZodBoolean) return toChoice(Object.entries(TRUTH));
    if (schema instanceof z.ZodEnum || schema instanceof z.ZodLiteral)
      return toChoice(choicesOf(schema).map((choice) => [choice, choice]));
    if (
      schema instanceof z.ZodOptional ||
      schema instanceof z.ZodNullable ||
      schema instanceof z.ZodDefault ||
      schema instanceof z.ZodPrefault
    )
      return to(schema.unwrap());
    if (schema instanceof z.ZodArray) return toList(() => schema.element);
    if (schema instanceof z.ZodTuple) return toList((index) => schema.def.items[index]);
    if (schema instanceof z.ZodObject) {
      const shape = new Map(Object.entries(schema.shape));
      return toObject((key) => shape.get(key));
    }
    if (schema instanceof z.ZodRecord) return toObject(() => schema.valueType);
    if (schema instanceof z.ZodDiscriminatedUnion) return toVariant(schema);
    if (schema instanceof z.ZodUnion) return toUnion(schema);
    return (value) => value;
  }

  const member = (schema: Schema | undefined, value: unknown): unknown =>
    schema ? to(schema)(value) : value;

  function toList(schemaAt: (index: number) => Schema | undefined): Coerce {
    return (list) =>
      Array.isArray(list) ? list.map((item, index) => member(schemaAt(index), item)) : list;
  }

  function toObject(schemaAt: (key: string) => Schema | undefined): Coerce {
    return (fields) => {
      if (!isFields(fields)) return fields;
      const coerced: Record<string, unknown> = {};
      for (const key in fields) {
        const value = member(schemaAt(key), fields[key]);
        if (value !== undefined && key !== "__proto__") coerced[key] = value;
      }
      return coerced;
    };
  }

  function toVariant({ options, def: { discriminator } }: z.ZodDiscriminatedUnion): Coerce {
    const variants = new Map<unknown, Schema>();
    for (const option of options) {
      const choices = option instanceof z.ZodObject ? choicesOf(option.shape[discriminator]) : [];
      for (const choice of choices) variants.set(asName(choice), option);
    }
    return (fields) =>
      isFields(fields) ? member(variants.get(asName(fields[discriminator])), fields) : fields;
  }

  function toUnion(union: z.ZodUnion): Coerce {
    return (value) => {
      if (z.validate(union, value)) return value;
      for (const option of union.options) {
        const coerced = to(option)(value);
        if (z.validate(option, coerced)) return coerced;
      }
      return value;
    };
  }

  return to;
}

function choicesOf(schema: Schema): unknown[] {
  if (schema instanceof z.ZodEnum) return schema.options;
  return schema instanceof z.ZodLiteral ? [...schema.values] : [];
}

function toChoice(choices: readonly (readonly [name: unknown, choice: unknown])[]): Coerce {
  const byName = new Map(choices.map(([name, choice]) => [asName(name), choice]));
  return (value) => byName.get(asName(value)) ?? value;
}

function asText(value: unknown): unknown {
  // A larger number has already lost digits, and would make a wrong id.
  const isExact = typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  return isExact || typeof value === "bigint" || typeof value === "boolean" ? String(value) : value;
}

function asName(value: unknown): unknown {
  const text = asText(value);
  if (typeof text !== "string") return text;
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}
