import type { z } from "zod";
import type { RegisteredAgent } from "../agent/index.ts";
import { type Problem, parseSettings } from "../common/index.ts";
import type { Dataset, Lab } from "../lab/index.ts";
import type { Metrics } from "../scoring/index.ts";

/** The names of what an experiment needs from the lab. */
export interface References {
  agent?: string;
  dataset?: string;
}

/** What those names meant when the experiment was submitted. */
export interface RecipeInputs {
  agent?: RegisteredAgent;
  dataset?: Dataset;
}

export interface RecipeResult {
  /** The name of the agent that was trained or evaluated. */
  agent: string | null;
  metrics: Metrics;
}

interface RecipeDefinition<Settings> {
  summary: string;
  /** Drives the launch form and the API as well. Every setting has a default and a description. */
  settings: z.ZodType<Settings>;
  references(settings: Settings): References;
  /** Reasons why it cannot work, found before it is queued. */
  check?(settings: Settings, inputs: RecipeInputs): Problem[];
  /** How many stages `run` will ask for, which is what progress is measured against. */
  stageCount(settings: Settings): number;
  run(lab: Lab, settings: Settings, inputs: RecipeInputs): Promise<RecipeResult>;
}

/** A recipe with its settings filled in. */
export interface ConfiguredRecipe {
  settings: Record<string, unknown>;
  references: References;
  stageCount: number;
  check(inputs: RecipeInputs): Problem[];
  run(lab: Lab, inputs: RecipeInputs): Promise<RecipeResult>;
}

export interface Recipe {
  summary: string;
  settings: z.ZodType;
  /** Throws `InputError`. */
  configure(given: unknown): ConfiguredRecipe;
}

/** Hides a recipe's own settings type, so that all recipes fit one table. */
export function defineRecipe<Settings extends Record<string, unknown>>(
  definition: RecipeDefinition<Settings>,
): Recipe {
  return {
    summary: definition.summary,
    settings: definition.settings,
    configure(given: unknown): ConfiguredRecipe {
      const settings = parseSettings(definition.settings, given);
      return {
        settings,
        references: definition.references(settings),
        stageCount: definition.stageCount(settings),
        check: (inputs) => definition.check?.(settings, inputs) ?? [],
        run: (lab, inputs) => definition.run(lab, settings, inputs),
      };
    },
  };
}

/** An input that `references` asked for. */
export function required<Input>(input: Input | undefined): Input {
  if (input === undefined) throw new Error("The recipe uses an input that it did not reference");
  return input;
}
