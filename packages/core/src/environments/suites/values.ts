import { z } from "zod";
import { isFields, type Random } from "../../common/index.ts";
import { querySchema, type Variables } from "../state/query.ts";

const scalar = z.union([z.string().max(2_000), z.number(), z.boolean()]);
export type Scalar = z.infer<typeof scalar>;
const MOST_CHOICES = 10_000;

export const valueNameSchema = z
  .string()
  .regex(/^[a-z]\w{0,39}$/i, "must be a letter followed by letters, digits or _");

const listed = [
  z.array(scalar).min(1).max(MOST_CHOICES),
  z.array(z.record(valueNameSchema, scalar)).min(1).max(MOST_CHOICES),
  z
    .strictObject({ from: z.int(), to: z.int() })
    .refine(({ from, to }) => from <= to, "`from` must not be above `to`"),
  z.strictObject({ pattern: z.string().min(1).max(200) }),
] as const;
export type ListedValue = z.infer<(typeof listed)[number]>;

const queriedSchema = z.strictObject({
  query: querySchema.describe("Gives the choices from the state: texts, numbers or records."),
  absent: z
    .union([...listed, z.strictObject({ query: querySchema })])
    .optional()
    .describe("Drawn instead on one seed in six. The right outcome is then to give up."),
});
export type QueriedValue = z.infer<typeof queriedSchema>;

export const valueSchema = z.union([...listed, queriedSchema], {
  error: ({ input }) =>
    `must be a list of choices, a list of records, {from, to} for a whole number, {pattern} or {query, absent}. ${
      Array.isArray(input)
        ? "Put a choice in quotes if it starts with a brace or is the word null."
        : 'For leading zeros use a pattern, such as {pattern: "0####"}.'
    }`,
});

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

/** `order` for `order.number`. */
export const valueNameOf = (placeholder: string): string => placeholder.replace(/\..*/, "");

/** The placeholders that a value always fills, each with all that it can be filled with. */
export function placeholdersOf(name: string, value: ListedValue): [string, Scalar[]][] {
  if (!Array.isArray(value)) return [[name, Object.values(value)]];
  const records = value.filter((choice) => typeof choice === "object");
  if (records.length === 0) return [[name, value.filter((choice) => typeof choice !== "object")]];
  return Object.keys(records[0] ?? {})
    .filter((part) => records.every((record) => Object.hasOwn(record, part)))
    .map((part) => [`${name}.${part}`, records.map((record) => record[part] ?? "")]);
}

export function drawValue(value: ListedValue, random: Random): Scalar | Record<string, Scalar> {
  if ("pattern" in value)
    return value.pattern.replace(/[#?^]/g, (mark) => random.pick([...(alphabets[mark] ?? mark)]));
  if ("from" in value) return value.from + random.below(value.to - value.from + 1);
  return random.pick<(typeof value)[number]>(value);
}

export const isScalar = (value: unknown): value is Scalar =>
  ["string", "number", "boolean"].includes(typeof value);

/** The text of each placeholder. */
export function textsOf(variables: Variables): Record<string, string> {
  const parts = Object.entries(variables).flatMap(([name, value]) =>
    isFields(value)
      ? Object.entries(value).map(([part, each]) => [`${name}.${part}`, each])
      : [[name, value]],
  );
  return Object.fromEntries(
    parts.filter(([, value]) => isScalar(value)).map(([name, value]) => [name, String(value)]),
  );
}

export function fillValues(
  template: string,
  values: Readonly<Record<string, string>>,
  encode: (text: string) => string = String,
): string {
  return template.replace(PLACEHOLDER, (whole, name: string) => encode(values[name] ?? whole));
}
