import { z } from "zod";
import { placeSchema, type Screen } from "../gui/index.ts";
import { writtenShape } from "./planner.ts";

export const groundingSchema = placeSchema.extend({
  /** The mean log-probability of the answer's coordinates, where the model gives one. */
  confidence: z.number().optional(),
  ...writtenShape,
});
export type Grounding = z.infer<typeof groundingSchema>;

export interface GroundingRequest {
  description: string;
  screen: Screen;
}

export interface Grounder {
  /** One answer for each request. An answer without point or element means "not found". */
  ground(requests: readonly GroundingRequest[]): Promise<Grounding[]>;
}
