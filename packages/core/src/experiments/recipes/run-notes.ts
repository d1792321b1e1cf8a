import { z } from "zod";

export const MOST_RUN_TAGS = 20;

const runTagSchema = z
  .string()
  .trim()
  .min(1, "must not be empty")
  .max(40, "must be at most 40 characters long")
  .regex(/^[^\p{Cc}\p{Cs},]*$/u, "must be one line of plain text, without a comma");

/** What an experiment may say for its readers. `tags` is taken: it selects a dataset's steps. */
export const runNotes = {
  runTags: z.array(runTagSchema).max(MOST_RUN_TAGS).describe("Words to find this run by."),
  note: z.string().trim().max(2000).describe("What this run is for, or what came of it."),
};
