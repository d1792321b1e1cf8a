import { z } from "zod";

/** Who made a result's actions: an agent of this lab, a sender of predictions, or a client's agent. */
export const origins = ["lab", "submitted", "outside"] as const;
export type Origin = (typeof origins)[number];

export const sights = ["pixels", "elements"] as const;
export type Sight = (typeof sights)[number];

/** What an evaluation took, as the lab measured it. Null is unknown. */
export const effortSchema = z.object({
  /** What endpoints charge for all of it, in US dollars. */
  cost: z.number().nullable(),
  /** The time in the agent's models, without the browser's. */
  secondsPerStep: z.number().nullable(),
});
export type Effort = z.infer<typeof effortSchema>;

/** A sender's word on what the lab cannot see for itself. */
export const declarationSchema = z.strictObject({
  saw: z
    .array(z.enum(sights))
    .min(1)
    .max(sights.length)
    .optional()
    .describe("What the agent was shown of each screen."),
  trainedOnThese: z.boolean().optional().describe("Whether it trained on these tasks or steps."),
  cost: z.number().min(0).max(1e9).optional().describe("Of the whole evaluation, in US dollars."),
  secondsPerStep: z.number().positive().max(1e6).optional().describe("The agent's mean latency."),
});
export type Declaration = z.infer<typeof declarationSchema>;
