import { z } from "zod";
import { ruleSchema } from "./rule.ts";

/** A critic that chooses among the planner's candidates at every step. */
export const guidanceSchema = z.object({
  critic: z.string(),
  candidates: z.number().int().positive(),
  /** How much the planner's log-probability counts beside the log of the critic's score. */
  plannerWeight: z.number(),
  /** The operating rules that the critic was trained with. */
  rules: z.array(ruleSchema),
  /** The critic may accept what a planner with skills is too unsure to do, or have it give up. */
  unsure: z.literal(true).optional(),
});
export type Guidance = z.infer<typeof guidanceSchema>;

/** An agent as data: the ids of its models, and its settings. */
export const agentSpecSchema = z.object({
  planner: z.string(),
  /** Null when the planner points by itself. */
  grounder: z.string().nullable(),
  /** In a live episode, pass over an action that was already taken on the very same screen. */
  avoidRepeats: z.boolean(),
  guidance: guidanceSchema.optional(),
});
export type AgentSpec = z.infer<typeof agentSpecSchema>;

export function modelIdsOf({ planner, grounder, guidance }: AgentSpec): string[] {
  return [planner, grounder ?? [], guidance?.critic ?? []].flat();
}

export interface RegisteredAgent {
  id: string;
  name: string;
  version: number;
  spec: AgentSpec;
}
