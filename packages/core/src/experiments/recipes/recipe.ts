import type { z } from "zod";
import type { ModelFacts, RegisteredAgent } from "../../agents/index.ts";
import { parseSettings } from "../../common/index.ts";
import { builtInSuite, type Suite } from "../../environments/index.ts";
import type { Item, Metrics } from "../../scoring/index.ts";
import type { Dataset } from "../dataset.ts";
import type { Lab } from "../lab.ts";

/** The names of what an experiment needs from the lab. */
export interface References {
  agent?: string;
  dataset?: string;
  suite?: string;
  /** A dataset for exploration to start from. */
  demonstrations?: string;
  /** Models by name or id, each under the setting that names it. */
  models?: Record<string, string | undefined>;
}

/** What those names meant when the experiment was submitted. */
export interface RecipeInputs {
  agent?: RegisteredAgent;
  dataset?: Dataset;
  suite?: Suite;
  demonstrations?: Dataset;
  /** By the names in `References.models`, and the agent's own models by their ids. */
  models: ReadonlyMap<string, ModelFacts>;
}

/** Every agent, dataset and model that an experiment names, by that name. */
export interface ResolvedNames {
  agents: ReadonlyMap<string, RegisteredAgent>;
  datasets: ReadonlyMap<string, Dataset>;
  /** The lab's own. The built-in ones need no resolving. */
  suites?: ReadonlyMap<string, Suite>;
  models: ReadonlyMap<string, ModelFacts>;
}

export interface RecipeResult {
  /** The name of the agent that was trained or evaluated. */
  agent: string | null;
  metrics: Metrics;
  /** The items of the first metric, by which a sweep pairs its variants. */
  items?: readonly Item[];
}

/** What a run's page says of it. */
export interface RunOutline {
  /** What it does, in order: a sentence each, in the imperative. */
  steps: string[];
  /** What its metric `gain` is over, if it reports one, such as "the untrained start". */
  gainOver?: string;
}

interface RecipeDefinition<Settings> {
  summary: string;
  /** Drives the launch form and the API as well. Every setting has a default and a description. */
  settings: z.ZodType<Settings>;
  references(settings: NoInfer<Settings>): References;
  /** Throws `InputError` if it cannot work. Runs before the experiment is queued. */
  check?(settings: NoInfer<Settings>, inputs: RecipeInputs): void;
  /** Without it, a run is told by `summary`. A step that is `false` is left out. */
  outline?(
    settings: NoInfer<Settings>,
    inputs: RecipeInputs,
  ): Omit<RunOutline, "steps"> & { steps: (string | false | undefined)[] };
  run(lab: Lab, settings: Settings, inputs: RecipeInputs): Promise<RecipeResult>;
}

/** A recipe with its settings filled in. */
export interface ConfiguredRecipe {
  settings: Record<string, unknown>;
  references: References[];
  /** Throws `InputError` if it cannot work with what those names mean. */
  check(names: ResolvedNames): void;
  outline(names: ResolvedNames): RunOutline;
  run(lab: Lab, names: ResolvedNames): Promise<RecipeResult>;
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
      const references = definition.references(settings);
      const { agent, dataset, suite, demonstrations } = references;
      const inputsOf = ({ agents, datasets, suites, models }: ResolvedNames): RecipeInputs => ({
        models,
        agent: agent === undefined ? undefined : agents.get(agent),
        dataset: dataset === undefined ? undefined : datasets.get(dataset),
        suite: suite === undefined ? undefined : (suites?.get(suite) ?? builtInSuite(suite)),
        demonstrations: demonstrations === undefined ? undefined : datasets.get(demonstrations),
      });
      return {
        settings,
        references: [references],
        check: (names) => definition.check?.(settings, inputsOf(names)),
        outline(names) {
          const { steps = [definition.summary], gainOver } =
            definition.outline?.(settings, inputsOf(names)) ?? {};
          return { steps: steps.flatMap((step) => step || []), gainOver };
        },
        run: (lab, names) => definition.run(lab, settings, inputsOf(names)),
      };
    },
  };
}

/** An input that `references` asked for. */
export function required<Input>(input: Input | undefined): Input {
  if (input === undefined) throw new Error("The recipe uses an input that it did not reference");
  return input;
}
