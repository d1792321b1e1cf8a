export const roles = ["planner", "grounder", "critic"] as const;
export type Role = (typeof roles)[number];

/** A judge is a model too, but no part of an agent. */
export const modelRoles = [...roles, "judge"] as const;
export type ModelRole = (typeof modelRoles)[number];

export const backends = ["compact", "endpoint", "vlm", "solution"] as const;
export type BackendName = (typeof backends)[number];

/** What a model cannot do without, of a screen. */
export type Needs = Record<"image" | "elements", boolean>;

/** What is true of a model, whichever backend runs it. It is stored with the model. */
export interface ModelTraits {
  needs: Needs;
  /** It learned elsewhere first, so its exposure is not all that it knows. */
  pretrained: boolean;
  /** It rests on a server or a base model, which may change without the lab's knowledge. */
  external: boolean;
  /** As a planner, it can end a task by itself. */
  finishes: boolean;
  /** As a planner, it says where its target is, and so needs no grounder. */
  points: boolean;
  /** As a planner, it may take one action again and again unless `avoidRepeats` is set. */
  repeats: boolean;
  /** What training changes: all its weights, an adapter, or nothing. */
  training: "full" | "lora" | "none";
}

export const compactTraits: ModelTraits = {
  needs: { image: false, elements: true },
  pretrained: false,
  external: false,
  finishes: false,
  points: true,
  repeats: true,
  training: "full",
};

/** What a recipe may know of a model, by which it refuses what cannot work. */
export interface ModelFacts extends ModelTraits {
  id: string;
  /** Null unless it was registered by name. */
  name: string | null;
  role: ModelRole;
}
