import type { RecipeName } from "./recipes.ts";
import type { Settings } from "./sweep.ts";

export interface NamingRun {
  name: string;
  recipe: string;
  settings: Settings;
}

interface Naming {
  /** What follows the run's name in each agent that it registers. */
  agents: string[];
  /** `found`: the steps that it finds or records when it is given no dataset. */
  dataset: "always" | "found" | "never";
}

const namings = new Map<string, Naming>(
  Object.entries({
    "learn-app": { agents: [""], dataset: "found" },
    discover: { agents: [""], dataset: "never" },
    explore: { agents: ["", "-untrained"], dataset: "always" },
    "fine-tune": { agents: [""], dataset: "never" },
    reinforce: { agents: [""], dataset: "never" },
    "step-grpo": { agents: [""], dataset: "found" },
    evaluate: { agents: [], dataset: "never" },
    "co-epg": { agents: [""], dataset: "found" },
    "train-critic": { agents: ["", "-unguided"], dataset: "found" },
    reflux: { agents: ["", "-guided"], dataset: "found" },
    teach: { agents: [], dataset: "always" },
    import: { agents: [], dataset: "always" },
  } satisfies Record<RecipeName | "import", Naming>),
);

/** Whether the run may give this name to an agent, or to a dataset. */
export function givesName(run: NamingRun, kind: "agent" | "dataset", name: string): boolean {
  const { agents = [], dataset = "never" } = namings.get(run.recipe) ?? {};
  const namesDataset =
    dataset === "always" ||
    (dataset === "found" && !(run.settings.dataset ?? run.settings.demonstrations));
  const suffixes = kind === "agent" ? agents : namesDataset ? [""] : [];
  // Each run of a sweep has its label in brackets.
  return suffixes.some((suffix) =>
    run.settings.sweep
      ? name.startsWith(`${run.name} (`) && name.endsWith(`)${suffix}`)
      : name === run.name + suffix,
  );
}

/** False for a run whose name is only a label, such as an evaluation. */
export function givesNames({ recipe }: Pick<NamingRun, "recipe">): boolean {
  const naming = namings.get(recipe);
  return naming !== undefined && (naming.agents.length > 0 || naming.dataset !== "never");
}
