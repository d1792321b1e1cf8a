import { z } from "zod";
import { actionSchema } from "./action.ts";
import { boxSchema } from "./geometry.ts";
import { screenSchema } from "./screen.ts";

/** Where a reference action may land: any of these boxes, or any of these element ids. */
export const targetSchema = z.object({
  boxes: z.array(boxSchema).optional(),
  elements: z.array(z.string()).optional(),
});
export type Target = z.infer<typeof targetSchema>;

/** One recorded step with its reference action: a line of the step format. */
export const stepSchema = z.object({
  episode: z.string(),
  index: z.number().int().nonnegative(),
  instruction: z.string(),
  stepInstruction: z.string().optional(),
  split: z.string().optional(),
  tags: z.record(z.string(), z.string()).optional(),
  screen: screenSchema.optional(),
  action: actionSchema,
  target: targetSchema.optional(),
});
export type Step = z.infer<typeof stepSchema>;

export const stepKey = ({ episode, index }: Pick<Step, "episode" | "index">): string =>
  `${index} ${episode}`;
