import { z } from "zod";

/** The code that ran a recipe. */
export const softwareSchema = z.object({
  tandem: z.string().describe("Tandem's version."),
  commit: z.string().nullable().describe("Null outside a git checkout."),
  modified: z.boolean().describe("The checkout had changes that were not committed."),
  node: z.string(),
  code: z.string().optional().describe("A hash of the files that compute stages."),
  operations: z
    .record(z.string(), z.int())
    .describe("Each operation's version in Tandem 0.1.0. Empty where there is `code`."),
});
export type Software = z.infer<typeof softwareSchema>;
