import { z } from "zod";

const MOST_FILES = 50;
const LONGEST_CONTENTS = 2_000_000;

const fileName = z
  .string()
  .regex(
    /^(?!\s)[^,/\\\p{Cc}]{1,200}(?<!\s)$/u,
    "must be a file's name, with no comma or slash in it and no space at its ends",
  );

/** The `base64` command wraps its lines. */
const base64 = z
  .string()
  .overwrite((text) => text.replace(/\s/g, ""))
  .check(z.base64())
  .max(LONGEST_CONTENTS);

const contents = z.union([z.string().max(LONGEST_CONTENTS), z.strictObject({ base64 })], {
  error: "must be text, or { base64: ... } for other contents",
});

export const filesSchema = z
  .record(fileName, contents)
  .refine((files) => Object.keys(files).length <= MOST_FILES, `may be ${MOST_FILES} at most`)
  .describe("What can be uploaded: each file's contents, by its name.");
export type Files = z.infer<typeof filesSchema>;
