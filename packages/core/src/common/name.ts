import { z } from "zod";

/** The name of an experiment, an agent or a dataset. */
export const nameSchema = z
  .string()
  .trim()
  .min(1, "must not be empty")
  .max(100, "must be at most 100 characters long")
  .refine((name) => name.isWellFormed() && !/\p{Cc}/u.test(name), "must be one line of plain text")
  .refine((name) => !/@\d+$/.test(name), 'must not end in "@" and a number, which names a version');

/** A name that also stands in addresses. Not for stored names, which 0.1.0 did not hold to this. */
export const newNameSchema = nameSchema.refine(
  (name) => !/^\.\.?$/.test(name),
  'must not be "." or "..", which no web address can hold',
);

export const oneLine = (most: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1)
    .max(most)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, "must be one line of plain text");

/** In a reader's order: `task-2` comes before `task-10`. */
export const compareNames: (a: string, b: string) => number = new Intl.Collator("en", {
  numeric: true,
}).compare;
