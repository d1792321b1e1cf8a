import type { Critic, Grounder, Planner } from "@tandem/core/agents";
import { type Chat, ChatCritic, ChatGrounder, ChatPlanner, type Prompt } from "@tandem/core/llm";
import type { Model, Store } from "@tandem/db";
import type { Config } from "../config.ts";
import type { CurrentJob } from "../runner/current-job.ts";
import type { ScreenshotStore } from "../runner/screenshots.ts";
import type { Trainer } from "./trainer.ts";

/** All that a backend may use of the process that runs it. */
export interface ModelHost {
  readonly store: Store;
  readonly screenshots: ScreenshotStore;
  readonly config: Config;
  /** Unset between jobs, and in a process that answers short requests. */
  readonly job: CurrentJob | undefined;
  log(message: string): void;
}

export type TrainingHost = ModelHost & { readonly job: CurrentJob };

/** A loaded model, in each role that it may fill. */
export interface Roles {
  planner(): Planner;
  grounder(): Grounder;
  critic(): Critic;
}

/** Runs and trains one kind of stored model. */
export interface Backend {
  load(model: Model, host: ModelHost): Promise<Roles>;
  train?(model: Model, host: TrainingHost): Promise<Trainer>;
  /** Where the model runs, for a run's log. */
  device(model: Model, host: ModelHost): Promise<string>;
  /** How many GPUs a job needs for it, by default none. */
  gpus?(model: Model, use: "load" | "train", config: Config): Promise<number>;
  /** Called when a job has ended, however it ended. */
  release?(): Promise<void>;
}

export function chatRoles(chat: Chat, prompt: Prompt): Roles {
  return {
    planner: () => new ChatPlanner(chat, prompt),
    grounder: () => new ChatGrounder(chat, prompt),
    critic: () => new ChatCritic(chat, prompt),
  };
}
