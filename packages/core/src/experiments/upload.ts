import { z } from "zod";

const MOST_NAME_BYTES = 255;

export const uploadIdSchema = z
  .string()
  .regex(/^[\w-]{1,100}$/, "must be up to 100 letters, digits, dashes and underscores.");

const isPlainName = (name: string): boolean =>
  !/^\.{0,2}$|[\\\p{Cc}]/u.test(name) &&
  name.isWellFormed() &&
  new TextEncoder().encode(name).length <= MOST_NAME_BYTES;

/** A path that cannot leave the folder that it is joined to. */
export const innerPathSchema = z
  .string()
  .max(1000)
  .refine(
    (path) => path.split("/").every(isPlainName),
    'must be a relative path with forward slashes, and without "." or "..".',
  );

export const hubNameSchema = z
  .string()
  .max(200)
  .regex(/^\w[\w.-]*\/\w[\w.-]*$/, "must be a Hugging Face dataset's name: OWNER/NAME.");
