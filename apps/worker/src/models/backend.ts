import type { Critic, Grounder, Planner } from "@tandem/core/agents";
import type { Model } from "@tandem/db";

/** How a workbench puts the stored models of one backend to work. */
export interface ModelBackend {
  planner(model: Model): Promise<Planner>;
  grounder(model: Model): Promise<Grounder>;
  critic(model: Model): Promise<Critic>;
  /** Where the model runs, for a run's log. */
  device(model: Model): Promise<string>;
  /** Called when a job has ended, however it ended. */
  release?(): Promise<void>;
}
