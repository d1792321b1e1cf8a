import { z } from "zod";
import { critiqueSchema } from "../agents/index.ts";
import { describeWrites, heldWriteSchema } from "../environments/index.ts";
import { actionSchema, actionValue, nameTarget, screenSchema } from "../gui/index.ts";

/** `expired`: nobody answered in time. `vetoed`: nobody was asked. Only an approved write is sent. */
export const writeVerdicts = ["approved", "declined", "expired", "dry-run", "vetoed"] as const;
export type WriteVerdict = (typeof writeVerdicts)[number];

/** What a member is asked to approve. It holds no secret. */
export const pendingWriteSchema = z.object({
  step: z.int().describe("The index of the step that caused it."),
  url: z.string().describe("The page on which the agent acted."),
  screen: screenSchema.describe("What the agent saw when it acted."),
  action: actionSchema,
  critique: critiqueSchema
    .optional()
    .describe("The score and the verdict that the agent's critic gave that action, if it has one."),
  requests: z.array(heldWriteSchema).describe("All that an approval lets through."),
});
export type PendingWrite = z.infer<typeof pendingWriteSchema>;

/** Ends a task at a write that is not to be sent. */
export class WriteDeclined extends Error {
  override readonly name = "WriteDeclined";

  constructor(
    readonly write: PendingWrite,
    readonly ending: "declined" | "vetoed" = "declined",
  ) {
    super("The write was not sent.");
  }
}

/** Why a task ended at this write. */
export function describeVeto({ step, action, screen, critique, requests }: PendingWrite): string {
  const [value, target] = [actionValue(action), nameTarget(action, screen)];
  const words = [action.type, value && JSON.stringify(value), target && `on ${target}`];
  const taken = `step ${step + 1} (${words.filter(Boolean).join(" ")})`;
  const verdict =
    critique && !critique.unparsable
      ? `rejected ${taken} with a score of ${critique.score.toFixed(2)}`
      : `gave no verdict on ${taken}`;
  return `The agent's critic ${verdict}. So this was not sent: ${describeWrites(requests)}`;
}
