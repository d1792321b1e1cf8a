import { networkSchema, roles } from "@tandem/core/agents";
import { actionTypes } from "@tandem/core/gui";
import { styles } from "@tandem/core/heuristics";
import { z } from "zod";
import { skillSetSchema } from "./skills/skill.ts";

/**
 * What a model's file says about itself. Inputs and outputs are listed by name, so a release that
 * knows more features, relations or styles still runs an older model: it leaves out the new ones.
 */
export const cardSchema = z.object({
  /** 2 if a reader of 1 would run it wrongly. */
  format: z.literal([1, 2]),
  role: z.enum(roles),
  network: networkSchema,
  /** It reads the text encoder's vectors, as the input `meanings`. */
  meanings: z.boolean().default(false),
  /** The feature of each row of the embedding. */
  vocabulary: z.array(z.string()),
  relations: z.array(z.string()),
  /** The columns of the `action` output. */
  actionTypes: z.array(z.enum(actionTypes)),
  /** The action types that it may aim at an element, and those that it may take without a target. */
  elementRepertoire: z.array(z.enum(actionTypes)),
  screenRepertoire: z.array(z.enum(actionTypes)),
  /** The columns of the `style` output. */
  styles: z.array(z.enum(styles)),
  /** A planner's, if it has learned any from demonstrations. */
  skillSet: skillSetSchema.optional(),
});
export type Card = z.infer<typeof cardSchema>;

/** `action` picks an item and a type; `value` and `style` complete the choice for each item. */
export const headsByRole = {
  planner: ["action", "value", "style"],
  critic: ["action", "value"],
  grounder: ["action"],
} as const;
export type Head = (typeof headsByRole)["planner"][number];
