import { z } from "zod";
import { isFields } from "./record.ts";
import { asBuffer } from "./text.ts";

type Schema = z.core.$ZodType;
type Loosen = (value: unknown) => unknown;

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** A schema is inspected once, rather than for each of millions of values. */
const built = new WeakMap<Schema, Loosen>();

/**
 * Respells values as a schema expects them, where only one reading exists: numbers as strings and
 * the reverse, names in another case, null for absent, JSON inside a string, and TFRecord's lists
 * of one. Whatever else is wrong is left for the schema to report.
 */
export function loosenerOf(schema: Schema): Loosen {
  const loosen = built.get(schema) ?? build(schema);
  built.set(schema, loosen);
  return loosen;
}

function build(schema: Schema): Loosen {
  if (schema instanceof z.ZodString) return asText;
  if (schema instanceof z.ZodNumber) return asNumber;
  if (schema instanceof z.ZodBoolean) return ofChoices([true, false]);
  if (schema instanceof z.ZodEnum || schema instanceof z.ZodLiteral)
    return ofChoices(choicesOf(schema));
  if (schema instanceof z.ZodOptional) return ofOptional(schema.unwrap());
  if (schema instanceof z.ZodArray) return ofList(() => schema.element);
  if (schema instanceof z.ZodTuple) return ofList((index) => schema.def.items[index]);
  if (schema instanceof z.ZodObject)
    return ofObject((key) => schema.shape[key], Object.keys(schema.shape));
  if (schema instanceof z.ZodRecord) return ofObject(() => schema.valueType);
  if (schema instanceof z.ZodDiscriminatedUnion) return ofVariants(schema);
  if (schema instanceof z.ZodUnion) return ofUnion(schema.options);
  return (value) => value;
}

function choicesOf(schema: Schema): unknown[] {
  if (schema instanceof z.ZodEnum) return schema.options;
  return schema instanceof z.ZodLiteral ? [...schema.values] : [];
}

function ofChoices(choices: readonly unknown[]): Loosen {
  const byName = new Map(choices.map((choice) => [asName(choice), choice]));
  return (value) => byName.get(asName(value)) ?? value;
}

function ofOptional(inner: Schema): Loosen {
  const loosen = loosenerOf(inner);
  const blank = inner instanceof z.ZodString ? null : "";
  return (value) => (value === null || value === blank ? undefined : loosen(value));
}

function ofList(schemaAt: (index: number) => Schema | undefined): Loosen {
  return (packed) => {
    const list = unpacked(packed);
    if (!Array.isArray(list)) return packed;
    return list.map((item, index) => {
      const schema = schemaAt(index);
      return schema ? loosenerOf(schema)(item) : item;
    });
  };
}

function ofObject(schemaAt: (key: string) => Schema, keys?: readonly string[]): Loosen {
  return (packed) => {
    const fields = unpacked(packed);
    if (!isFields(fields)) return packed;
    const loose: Record<string, unknown> = {};
    for (const key of keys ?? Object.keys(fields)) {
      if (fields[key] === undefined || fields[key] === null || key === "__proto__") continue;
      const item = loosenerOf(schemaAt(key))(fields[key]);
      if (item !== undefined) loose[key] = item;
    }
    return loose;
  };
}

function ofVariants({ options, def: { discriminator } }: z.ZodDiscriminatedUnion): Loosen {
  const variants = new Map<unknown, Loosen>();
  for (const option of options) {
    const choices = option instanceof z.ZodObject ? choicesOf(option.shape[discriminator]) : [];
    for (const choice of choices) variants.set(asName(choice), loosenerOf(option));
  }
  return (packed) => {
    const fields = unpacked(packed);
    if (!isFields(fields)) return packed;
    return variants.get(asName(fields[discriminator]))?.(fields) ?? fields;
  };
}

function ofUnion(options: readonly Schema[]): Loosen {
  return (value) => {
    for (const option of options) {
      const loose = loosenerOf(option)(value);
      if (z.safeParse(option, loose).success) return loose;
    }
    return value;
  };
}

function asText(value: unknown): unknown {
  const item = Array.isArray(value) && value.length === 1 ? value[0] : value;
  if (typeof item === "string") return item;
  if (item instanceof Uint8Array) return asBuffer(item).toString();
  // A larger number has already lost digits, and would make a wrong id.
  const isExact = typeof item === "number" && Math.abs(item) <= Number.MAX_SAFE_INTEGER;
  return isExact || typeof item === "bigint" || typeof item === "boolean" ? String(item) : value;
}

function asNumber(value: unknown): unknown {
  if (typeof value === "number") return value;
  const text = asText(value);
  return typeof text === "string" && DECIMAL.test(text.trim()) ? Number(text) : value;
}

function asName(value: unknown): unknown {
  const text = asText(value);
  return typeof text === "string"
    ? text
        .normalize("NFKC")
        .toLowerCase()
        .replace(/[\s_-]/g, "")
    : text;
}

function unpacked(value: unknown): unknown {
  const text = value instanceof Uint8Array ? asText(value) : value;
  if (typeof text !== "string") return value;
  try {
    return JSON.parse(text);
  } catch {
    return value;
  }
}
