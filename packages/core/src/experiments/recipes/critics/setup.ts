import type { AgentSpec, Role, Rule } from "../../../agents/index.ts";
import { at, InputError } from "../../../common/index.ts";
import type { Dataset } from "../../dataset.ts";
import type { Lab } from "../../lab.ts";
import type { View } from "../../operations/operation-parts.ts";
import type { OutputOf } from "../../operations/operations.ts";
import type { RecipeInputs, References } from "../recipe.ts";
import { findReferenceSteps, referenceSources, referenceTarget } from "../reference-steps.ts";
import type { ExplorationTarget } from "../self-teaching.ts";
import { checkSkills, giveSkills } from "../skilled-start.ts";
import {
  actorStarts,
  agentOf,
  checkTrainable,
  create,
  type Start,
  startOf,
  startReferences,
} from "../start.ts";
import { checkStudy, splitForTraining, type TrainTestSplit } from "../study.ts";
import { train } from "../training.ts";
import type { CriticSettings, GivenSettings } from "./settings.ts";

/** The situation of both papers: an agent that has learned from a few demonstrations. */
export interface CriticSetup extends TrainTestSplit {
  settings: CriticSettings;
  dataset: Dataset;
  /** The suite that the steps were found on, unless they are a dataset's. */
  target?: ExplorationTarget;
  rules: Rule[];
  /** The labels that team members had settled when the run began. */
  settled: string[];
  shown: OutputOf<"demonstrate">;
  /** The demonstrated steps alone. */
  demonstrated: View;
  starts: Record<"planner" | "critic", Start>;
  agent: AgentSpec;
  untrainedCritic: string;
  /** The id of the endpoint judge's model, as it was when the run was submitted. */
  judgeModel?: string;
}

/** A planner or a grounder without gradient steps is taken as it is, so it may be an endpoint. */
function stepsOf({
  plannerSteps,
  grounderSteps,
  criticSteps,
}: CriticSettings): Record<Role, number> {
  return { planner: plannerSteps, grounder: grounderSteps, critic: criticSteps };
}

export function criticReferences(settings: GivenSettings): References {
  return {
    ...referenceSources(settings),
    models: { ...startReferences(settings.start), "judge.model": settings.judge.model },
  };
}

export function checkCriticSetup(settings: CriticSettings, inputs: RecipeInputs): void {
  const starts = [
    ...actorStarts(settings, inputs.models),
    startOf("critic", settings, inputs.models),
  ];
  const steps = stepsOf(settings);
  for (const { role } of starts) {
    const { base, model } = settings.start[role] ?? {};
    if (steps[role] === 0 && !base && !model)
      throw InputError.at(
        `${role}Steps`,
        `0 needs start.${role}: a new compact model knows nothing.`,
      );
  }
  checkTrainable(
    starts.filter(({ role }) => steps[role] > 0),
    settings,
  );
  checkSkills(settings, inputs, at(starts, 0));
  checkStudy(settings, inputs, starts);
  const { kind, model } = settings.judge;
  if (kind === "endpoint" && model === undefined)
    throw InputError.at("judge.model", "an endpoint judge needs the name of its endpoint.");
  if (model !== undefined && kind !== "endpoint")
    throw InputError.at("judge.model", "applies only when judge.kind is endpoint.");
  if (model !== undefined && inputs.models.get(model)?.role !== "judge")
    throw InputError.at("judge.model", `"${model}" is not registered as a judge.`);
  if (kind === "checker" && inputs.dataset)
    throw InputError.at("judge.kind", "checker needs reference.suite in place of a dataset.");
  if (kind === "replay" && inputs.dataset?.tasks.length === 0) {
    throw InputError.at(
      "judge.kind",
      "replay needs steps that were explored or recorded on a suite. Use reference or endpoint.",
    );
  }
}

export async function setUpCritic(
  lab: Lab,
  settings: CriticSettings,
  inputs: RecipeInputs,
): Promise<CriticSetup> {
  const { seed, batchSize } = settings;
  const dataset = inputs.dataset ?? (await findReferenceSteps(lab, settings.reference, inputs));
  const { data, heldOut } = splitForTraining(settings, dataset);
  const team = await lab.consult("Read the team's rules and reviews", {
    asker: lab.runId,
    datasets: [dataset.id],
  });
  const rules = settings.useRules ? [...team.rules, ...settings.rules] : [];

  const shown = await lab.demonstrate("Pick the demonstrations", {
    data,
    stepsPerSite: settings.demonstrations || null,
    rules,
    seed,
  });
  await lab.log(
    `The agent starts from ${shown.steps} demonstrated steps on ${Math.max(1, shown.sites.length)} tasks or sites, with ${rules.length} operating rules.`,
  );
  if (shown.episodes && shown.sites.length === 0) {
    await lab.warn(
      "The steps have no site, website, app or task tag, so they count as one site. Raise demonstrations to give the agent more.",
    );
  }
  const demonstrated = shown.episodes
    ? { ...data, selection: { ...data.selection, episodes: shown.episodes } }
    : data;

  const actors = actorStarts(settings, inputs.models);
  const starts = { planner: at(actors, 0), critic: startOf("critic", settings, inputs.models) };
  const taught = async (start: Start): Promise<string> => {
    const { role, learningRate } = start;
    const [created, steps] = [await create(lab, start), stepsOf(settings)[role]];
    const hasSkills = role === "planner" && settings.skills;
    const model = hasSkills
      ? await giveSkills(lab, "Learn the jobs", { model: created, data: demonstrated })
      : created;
    if (hasSkills && !settings.trainNetworks) return model;
    const training = { model, data: demonstrated, steps, batchSize, learningRate, seed };
    return steps > 0 ? train(lab, `Train the ${role}`, training) : model;
  };
  const [untrainedCritic, ...models] = await Promise.all([
    create(lab, starts.critic),
    ...actors.map(taught),
  ]);
  return {
    settings,
    judgeModel: inputs.models.get(settings.judge.model ?? "")?.id,
    dataset,
    target: inputs.dataset ? undefined : referenceTarget(settings.reference, inputs),
    data,
    heldOut,
    rules,
    settled: team.settled,
    shown,
    demonstrated,
    starts,
    agent: { ...agentOf(models), avoidRepeats: !settings.skills },
    untrainedCritic,
  };
}
