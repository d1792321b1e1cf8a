import { z } from "zod";

export const roles = ["planner", "grounder"] as const;
export type Role = (typeof roles)[number];

export const backends = ["compact"] as const;
export type Backend = (typeof backends)[number];

/** An agent as data: the ids of its models, and its settings. */
export const agentSpecSchema = z.object({
  planner: z.string(),
  /** Null when the planner points by itself. */
  grounder: z.string().nullable(),
  /** In a live episode, pass over an action that was already taken on the very same screen. */
  avoidRepeats: z.boolean(),
});
export type AgentSpec = z.infer<typeof agentSpecSchema>;

export interface RegisteredAgent {
  id: string;
  name: string;
  version: number;
  spec: AgentSpec;
}
