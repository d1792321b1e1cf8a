import { z } from "zod";
import type { Random } from "../../common/index.ts";

const scalar = z.union([z.string().max(2_000), z.number(), z.boolean()]);
export type Scalar = z.infer<typeof scalar>;
const MOST_CHOICES = 10_000;

export const valueNameSchema = z
  .string()
  .regex(/^[a-z]\w{0,39}$/i, "must be a letter followed by letters, digits or _");

export const valueSchema = z.union(
  [
    z.array(scalar).min(1).max(MOST_CHOICES),
    z.array(z.record(valueNameSchema, scalar)).min(1).max(MOST_CHOICES),
    z
      .strictObject({ from: z.int(), to: z.int() })
      .refine(({ from, to }) => from <= to, "`from` must not be above `to`"),
    z.strictObject({ pattern: z.string().min(1).max(200) }),
  ],
  {
    error: ({ input }) =>
      `must be a list of choices, a list of records, {from, to} for a whole number, or {pattern}. ${
        Array.isArray(input)
          ? "Put a choice in quotes if it starts with a brace or is the word null."
          : 'For leading zeros use a pattern, such as {pattern: "0####"}.'
      }`,
  },
);
type Value = z.infer<typeof valueSchema>;

/** What each mark of a pattern stands for. */
const alphabets: Record<string, string> = {
  "#": "0123456789",
  "?": "abcdefghijklmnopqrstuvwxyz",
  "^": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
};

/** `{name}` or `{name.part}`. Doubled braces are a task's secrets, and stay as they are. */
const PLACEHOLDER = /(?<!\{)\{([a-z]\w*(?:\.\w+)?)\}(?!\})/gi;

export function placeholdersIn(template: string): string[] {
  return [...template.matchAll(PLACEHOLDER)].map(([, name = ""]) => name);
}

/** The placeholders that a value always fills, each with all that it can be filled with. */
export function placeholdersOf(name: string, value: Value): [string, Scalar[]][] {
  if (!Array.isArray(value)) return [[name, Object.values(value)]];
  const records = value.filter((choice) => typeof choice === "object");
  if (records.length === 0) return [[name, value.filter((choice) => typeof choice !== "object")]];
  return Object.keys(records[0] ?? {})
    .filter((part) => records.every((record) => Object.hasOwn(record, part)))
    .map((part) => [`${name}.${part}`, records.map((record) => record[part] ?? "")]);
}

/** The text of each of a value's placeholders. */
export function drawValue(name: string, value: Value, random: Random): [string, string][] {
  if ("pattern" in value) {
    const draw = (mark: string): string => random.pick([...(alphabets[mark] ?? mark)]);
    return [[name, value.pattern.replace(/[#?^]/g, draw)]];
  }
  if ("from" in value)
    return [[name, String(value.from + random.below(value.to - value.from + 1))]];
  const choice = random.pick<(typeof value)[number]>(value);
  if (typeof choice !== "object") return [[name, String(choice)]];
  return Object.entries(choice).map(([part, text]) => [`${name}.${part}`, String(text)]);
}

export function fillValues(
  template: string,
  values: Readonly<Record<string, string>>,
  encode: (text: string) => string = String,
): string {
  return template.replace(PLACEHOLDER, (whole, name: string) => encode(values[name] ?? whole));
}
