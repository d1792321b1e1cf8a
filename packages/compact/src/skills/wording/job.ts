import { z } from "zod";

export const patternSchema = z.array(z.union([z.string(), z.int().nonnegative()]));

/** A part of an instruction that changes from one request to the next. */
const slotSchema = z.object({
  /** What the app calls it. */
  label: z.string(),
  /** `record` is looked for on a page, `option` is one of `known`, and `text` is only typed. */
  kind: z.enum(["record", "option", "text"]),
  /** The demonstrated values. */
  examples: z.array(z.string()).min(1),
  /** Others of the same sort, which the demonstrations' screens showed. */
  known: z.array(z.string()),
});
export type Slot = z.infer<typeof slotSchema>;

/** All that reading an instruction needs to know of a skill. */
export const jobSchema = z.object({
  /** Skills that were shown as one job share it. */
  name: z.string(),
  wordings: z.array(patternSchema).min(1),
  slots: z.array(slotSchema),
  /** The stems of words that an instruction must have, such as the tag that the job always types. */
  requiredWords: z.array(z.string()),
});
export type Job = z.infer<typeof jobSchema>;
