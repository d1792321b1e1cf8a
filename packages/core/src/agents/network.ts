import { z } from "zod";

/** What a compact planner and its exploring can be made to do without, to measure what each is worth. */
export const abilities = ["gestures", "copying", "cues"] as const;
export type Ability = (typeof abilities)[number];

export const withoutSchema = z.array(z.enum(abilities)).optional();

const size = z.number().int().nonnegative();

/** The shape of a compact model. */
export const networkSchema = z.object({
  width: size,
  layers: size,
  heads: size,
  without: withoutSchema,
});
export type Network = z.infer<typeof networkSchema>;
