import type { LabelledStep } from "@tandem/core/feedback";
import type { ObservedStep } from "@tandem/core/planning";
import type { NewModel } from "@tandem/db";
import type { FineTuning } from "./compact/fine-tune.ts";
import type { Reinforcing, RewardedGroup } from "./compact/reinforce.ts";
import type * as compact from "./compact/train-critic.ts";

export type { FineTuning, Reinforcing, RewardedGroup };

export interface CriticTraining extends compact.CriticTraining {
  /** In place of `onStep`, from a backend whose reinforcement has no loss to compare. */
  onVerdicts(step: number, reward: number): Promise<void>;
}

/** What a model's record says of the model itself, as opposed to where it came from. */
export type ModelContents = Pick<
  NewModel,
  "role" | "backend" | "needs" | "source" | "weights" | "parameterCount"
>;

export interface Trained {
  model: ModelContents;
  device: string;
  warnings: string[];
}

/** Makes the next model from one of a backend's. The first stays as it is. */
export interface Trainer {
  /** Gradient steps between two points of a curve. */
  curveInterval(steps: number): number;
  /** A planner or a grounder imitates the steps, in the words of their plans if they have any. */
  fineTune(data: readonly ObservedStep[], settings: FineTuning): Promise<Trained>;
  reinforce(data: readonly ObservedStep[], settings: Reinforcing): Promise<Trained>;
  trainCritic(data: readonly LabelledStep[], settings: CriticTraining): Promise<Trained>;
}
