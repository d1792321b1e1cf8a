import { z } from "zod";
import { isFields } from "./record.ts";
import { asBuffer } from "./text.ts";

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/**
 * Respells a value as its schema expects, where only one reading exists: numbers as strings and
 * the reverse, names in another case, null for absent, JSON inside a string, and TFRecord's lists
 * of one. Whatever else is wrong is left for the schema to report.
 */
export function loosen(schema: z.core.$ZodType, value: unknown): unknown {
  if (schema instanceof z.ZodOptional) {
    const inner = schema.unwrap();
    const blank = value === "" && !(inner instanceof z.ZodString);
    return value === null || value === undefined || blank ? undefined : loosen(inner, value);
  }
  if (schema instanceof z.ZodPipe) return loosen(schema.in, value);
  if (schema instanceof z.ZodString) return asText(value);
  if (schema instanceof z.ZodNumber) {
    const text = asText(value);
    return typeof text === "string" && DECIMAL.test(text.trim()) ? Number(text) : value;
  }
  if (schema instanceof z.ZodBoolean) {
    const name = asName(value);
    return name === "true" || name === "false" ? name === "true" : value;
  }
  if (schema instanceof z.ZodEnum || schema instanceof z.ZodLiteral) {
    const names = schema instanceof z.ZodEnum ? schema.options : [...schema.values];
    const given = asName(value);
    return names.find((name) => asName(name) === given) ?? value;
  }
  if (schema instanceof z.ZodDiscriminatedUnion) return loosenVariant(schema, unpacked(value));
  if (schema instanceof z.ZodUnion) {
    for (const option of schema.options) {
      const loose = loosen(option, value);
      if (z.safeParse(option, loose).success) return loose;
    }
    return value;
  }
  return loosenCollection(schema, value);
}

function loosenCollection(schema: z.core.$ZodType, packed: unknown): unknown {
  if (schema instanceof z.ZodArray || schema instanceof z.ZodTuple) {
    const value = unpacked(packed);
    if (!Array.isArray(value)) return packed;
    return value.map((item, index) => {
      const itemSchema = schema instanceof z.ZodArray ? schema.element : schema.def.items[index];
      return itemSchema ? loosen(itemSchema, item) : item;
    });
  }
  if (!(schema instanceof z.ZodObject || schema instanceof z.ZodRecord)) return packed;
  const value = unpacked(packed);
  if (!isFields(value)) return packed;
  const entries =
    schema instanceof z.ZodObject
      ? Object.entries(schema.shape).map(([key, field]) => [key, loosen(field, value[key])])
      : Object.entries(value).map(([key, item]) => [
          key,
          loosen(schema.valueType, item) ?? undefined,
        ]);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}

function loosenVariant(schema: z.ZodDiscriminatedUnion, value: unknown): unknown {
  if (!isFields(value)) return value;
  const key = schema.def.discriminator;
  const variant = schema.options.find(
    (option) =>
      option instanceof z.ZodObject &&
      z.safeParse(option.shape[key], loosen(option.shape[key], value[key])).success,
  );
  return variant ? loosen(variant, value) : value;
}

function asText(value: unknown): unknown {
  if (Array.isArray(value) && value.length === 1) return asText(value[0]);
  if (value instanceof Uint8Array) return asBuffer(value).toString();
  return ["number", "bigint", "boolean"].includes(typeof value) ? String(value) : value;
}

function asName(value: unknown): unknown {
  const text = asText(value);
  return typeof text === "string" ? text.toLowerCase().replace(/[\s_-]/g, "") : text;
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
