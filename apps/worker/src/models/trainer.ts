import type {
  CriticTrainingOptions,
  FineTuneOptions,
  ReinforceOptions,
  UpdateOptions,
} from "@tandem/compact";
import type { ObservedStep } from "@tandem/core/agents";
import type { LabelledStep, StepGroup } from "@tandem/core/learning";
import type { Model, NewModel } from "@tandem/db";

export interface CriticTraining extends CriticTrainingOptions {
  /** In place of `onStep`, from a backend whose reinforcement has no loss to compare. */
  onVerdicts(step: number, reward: number): Promise<void>;
}

export interface Trained {
  /** In all else, the new model is as its parent. */
  model: Pick<NewModel, "weights" | "parameterCount" | "source">;
  device: string;
  warnings: string[];
}

export interface Updated extends Trained {
  /** Its state, in the backend's own format. */
  optimiser: Uint8Array;
}

/** Makes the next model from one of a backend's. The first stays as it is. */
export interface Trainer {
  /** Gradient steps between two points of a curve. */
  curveInterval(steps: number): number;
  /** A planner or a grounder imitates the steps, in the words of their plans if they have any. */
  fineTune(data: readonly ObservedStep[], settings: FineTuneOptions): Promise<Trained>;
  reinforce(data: readonly ObservedStep[], settings: ReinforceOptions): Promise<Trained>;
  /** GRPO on what the model drew in episodes. `reference` is the model itself or an ancestor. */
  update(reference: Model, data: readonly StepGroup[], settings: UpdateOptions): Promise<Updated>;
  trainCritic(data: readonly LabelledStep[], settings: CriticTraining): Promise<Trained>;
}
