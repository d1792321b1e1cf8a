import { z } from "zod";
import { heldWriteSchema } from "../environments/index.ts";
import { actionSchema, screenSchema } from "../gui/index.ts";

/** `expired`: nobody answered in time. Only an approved write is sent. */
export const writeVerdicts = ["approved", "declined", "expired", "dry-run"] as const;
export type WriteVerdict = (typeof writeVerdicts)[number];

/** What a member is asked to approve. It holds no secret. */
export const pendingWriteSchema = z.object({
  step: z.int().describe("The index of the step that caused it."),
  url: z.string().describe("The page on which the agent acted."),
  screen: screenSchema.describe("What the agent saw when it acted."),
  action: actionSchema,
  requests: z.array(heldWriteSchema).describe("All that an approval lets through."),
});
export type PendingWrite = z.infer<typeof pendingWriteSchema>;

/** Ends a task at a write that is not to be sent. */
export class WriteDeclined extends Error {
  override readonly name = "WriteDeclined";

  constructor(readonly write: PendingWrite) {
    super("The write was not sent.");
  }
}
