import { confirmExperiment } from "#features/names/confirm-name.ts";
import { apiClient } from "#ui/api-client.ts";

// The experiments that the guided ways launch.

type Experiment = Record<string, unknown>;

/** An agent named `name`, from the dataset of a site's demonstrations. */
export function teachingExperiment(name: string, demonstrations: string): Experiment {
  return { name, recipe: "learn-app", demonstrations };
}

export function evaluationExperiment(
  agent: string,
  benchmark: { suite: string } | { dataset: string },
  tokens: number | undefined,
): Experiment {
  const name = `${agent} on ${Object.values(benchmark).join()}`.slice(0, 100).toWellFormed();
  return { name, recipe: "evaluate", agent, ...benchmark, budget: { tokens } };
}

/** Where no screen lists its elements, they are found in the screenshots. */
export function compactExperiment(name: string, dataset: string, hasElements: boolean): Experiment {
  const screenRule = hasElements ? {} : { marks: "image" };
  return { name, recipe: "fine-tune", dataset, screenRule };
}

export function visionExperiment(
  name: string,
  dataset: string,
  { base, gpus }: { base: string; gpus: number | undefined },
): Experiment {
  return { name, recipe: "step-grpo", dataset, start: { planner: { base } }, lora: { gpus } };
}

/** Returns the address of its page. Nothing if the member would rather not take a name over. */
export async function launch(experiment: Experiment): Promise<string | undefined> {
  if (!(await confirmExperiment(experiment))) return undefined;
  return `/experiments/${(await apiClient.experiments.submit.mutate(experiment)).id}`;
}
