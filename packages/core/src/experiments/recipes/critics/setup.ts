import type { AgentSpec, Role, Rule } from "../../../agents/index.ts";
import { at, InputError } from "../../../common/index.ts";
import { liveProtocols } from "../../../environments/index.ts";
import type { Dataset } from "../../dataset.ts";
import type { Lab } from "../../lab.ts";
import type { JudgeSpec } from "../../operations/critic-operations.ts";
import type { View } from "../../operations/operation-parts.ts";
import type { InputOf, OutputOf } from "../../operations/operations.ts";
import type { RecipeInputs, References } from "../recipe.ts";
import { findReferenceSteps, referenceSources } from "../reference-steps.ts";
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
import { logTraining, train } from "../training.ts";
import type { CriticSettings } from "./settings.ts";

/** The situation of both papers: an agent that has learned from a few demonstrations. */
export interface CriticSetup extends TrainTestSplit {
  settings: CriticSettings;
  dataset: Dataset;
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

export function criticReferences(settings: CriticSettings): References {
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
  checkStudy(settings, inputs, starts);
  const { kind, model } = settings.judge;
  if (kind === "endpoint" && model === undefined)
    throw InputError.at("judge.model", "an endpoint judge needs the name of its endpoint.");
  if (model !== undefined && kind !== "endpoint")
    throw InputError.at("judge.model", "applies only when judge.kind is endpoint.");
  if (model !== undefined && inputs.models.get(model)?.role !== "judge")
    throw InputError.at("judge.model", `"${model}" is not registered as a judge.`);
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
    dataset: dataset.id,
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
    const [model, steps] = [await create(lab, start), stepsOf(settings)[role]];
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
    data,
    heldOut,
    rules,
    settled: team.settled,
    shown,
    demonstrated,
    starts,
    agent: agentOf(models),
    untrainedCritic,
  };
}

export function judgeOf(
  { settings: { judge }, heldOut, judgeModel }: CriticSetup,
  agent: AgentSpec,
): JudgeSpec {
  if (judge.kind === "reference") return { kind: "reference", protocol: heldOut.protocol };
  if (judgeModel) return { kind: "endpoint", model: judgeModel };
  return {
    kind: "replay",
    agent,
    rollouts: judge.rollouts,
    maxSteps: liveProtocols.miniwob.maxSteps,
  };
}

/** The episodes of a view that the judge has time for. Each draw takes others. */
export function judgedShare(
  { settings: { judge, seed } }: CriticSetup,
  view: View,
  draw: number,
): View {
  if (judge.share === 1) return view;
  return {
    ...view,
    selection: { ...view.selection, sample: { share: judge.share, seed: `${seed}/${draw}` } },
  };
}

/** Has the agent's candidates labelled, and says how many the judge failed on. */
export async function selfPlay(
  lab: Lab,
  title: string,
  input: InputOf<"selfPlay">,
): Promise<OutputOf<"selfPlay">> {
  const played = await lab.selfPlay(title, input);
  const { labelled, disputed, unlabelled } = played.counts;
  const failed = `the judge left ${unlabelled} actions unlabelled: ${played.failures.join("; ")}`;
  await lab.log(
    `${title}: the judge labelled ${labelled} actions${input.critic ? `, and disagreed with the critic on ${disputed}` : ""}`,
  );
  if (unlabelled > 0) await lab.warn(`${title}: ${failed}`);
  return played;
}

/** The demonstrations, and the tiers of negatives that the settings ask for. */
export function firstLabels(
  { settings: { negatives }, shown }: CriticSetup,
  moderate: readonly string[],
): string[] {
  const tiers = { easy: shown.easy, hard: shown.hard, moderate };
  return [
    ...(["easy", "hard", "moderate"] as const).flatMap((tier) =>
      negatives.includes(tier) ? tiers[tier] : [],
    ),
    ...shown.demonstrations,
  ];
}

export async function fitCritic(
  lab: Lab,
  title: string,
  { settings, data, rules, starts }: CriticSetup,
  given: Pick<InputOf<"trainCritic">, "model" | "labels"> & Partial<InputOf<"trainCritic">>,
): Promise<string> {
  const { criticSteps: steps, reinforceSteps, batchSize, seed } = settings;
  const { learningRate } = starts.critic;
  const input = {
    data,
    rules,
    steps,
    reinforceSteps,
    batchSize,
    learningRate,
    seed,
    withoutSites: [],
    ...given,
  };
  const trained = await lab.trainCritic(title, input);
  await logTraining(lab, title, input.steps + input.reinforceSteps, trained);
  return trained.model;
}
