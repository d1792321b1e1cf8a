import { z } from "zod";

export const roles = ["planner", "grounder", "critic"] as const;
export type Role = (typeof roles)[number];

/** A judge is a model too, but no part of an agent. */
export const modelRoles = [...roles, "judge"] as const;
export type ModelRole = (typeof modelRoles)[number];

export const backends = ["compact", "endpoint", "vlm"] as const;
export type Backend = (typeof backends)[number];

/** What a model reads of a screen. */
export const needsSchema = z.object({ image: z.boolean(), elements: z.boolean() });
export type Needs = z.infer<typeof needsSchema>;

/** What a recipe may know of a model, by which it refuses what cannot work. */
export interface ModelFacts {
  id: string;
  /** Null unless it was registered by name. */
  name: string | null;
  role: ModelRole;
  backend: Backend;
  needs: Needs;
  /** In a shape that its backend parses. */
  source: unknown;
}
