import { z } from "zod";
import { actionSchema } from "../gui/index.ts";
import { critiqueSchema } from "./critic.ts";

/**
 * Who gave a label. A `checker` is a program: a task's own, a protocol, or the making of a
 * negative. `dataset` is a reference action, with whatever standing its dataset has.
 */
const labelSources = ["person", "model", "checker", "dataset"] as const;
export type LabelSource = (typeof labelSources)[number];

export const negativeTiers = ["easy", "moderate", "hard"] as const;

/** An action on a recorded step's screen, and whether it is right. */
export const labelSchema = z.object({
  episode: z.string(),
  index: z.number().int(),
  action: actionSchema,
  right: z.boolean(),
  /** Whether the task is then complete, where the judge said. */
  complete: z.boolean().optional(),
  source: z.enum(labelSources),
  /** `moderate` is an agent's own candidate, right or wrong. */
  kind: z.enum(["demonstration", "correction", ...negativeTiers]),
  /** A candidate's place in its planner's order, from 0. */
  rank: z.number().int().optional(),
  /** An easy negative shows the screen under another episode's instruction and history. */
  altered: z
    .object({
      instruction: z.string(),
      history: z.array(actionSchema),
      historyTargets: z.array(z.string().nullable()).readonly().optional(),
      site: z.string().optional(),
    })
    .optional(),
  /** What the critic said before the label was given. */
  critique: critiqueSchema.optional(),
});
export type Label = z.infer<typeof labelSchema>;
