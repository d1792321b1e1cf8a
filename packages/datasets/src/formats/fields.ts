import { z } from "zod";

export const indexSchema = z.number().int().nonnegative();
export const pixelsSchema = z.number().positive();
export const bytesSchema = z.instanceof(Uint8Array);

/** How Hugging Face stores an image in Parquet. */
export const imageColumnSchema = z.object({
  bytes: bytesSchema.optional(),
  path: z.string().optional(),
});

/** Without what is undefined or empty, so that a step holds only what its source says. */
export function compact<Value extends object>(value: Value): Value {
  for (const key in value) {
    const item = value[key];
    if (item === undefined || item === "" || (Array.isArray(item) && item.length === 0)) {
      delete value[key];
    }
  }
  return value;
}

export function tagsOf(
  values: Record<string, string | undefined>,
): Record<string, string> | undefined {
  const entries = Object.entries(values).flatMap(([key, value]) =>
    value?.trim() ? [[key, value.trim()]] : [],
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
