import { z } from "zod";

/** The code that ran a recipe. */
export const softwareSchema = z.object({
  tandem: z.string().describe("Tandem's version."),
  commit: z.string().nullable().describe("Null outside a git checkout."),
  modified: z.boolean().describe("The checkout had changes that were not committed."),
  node: z.string(),
  operations: z.record(z.string(), z.int()).describe("Each operation's version."),
});
export type Software = z.infer<typeof softwareSchema>;
