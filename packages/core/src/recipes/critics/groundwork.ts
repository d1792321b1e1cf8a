import type { AgentSpec } from "../../agent/index.ts";
import { InputError } from "../../common/index.ts";
import type { Rule } from "../../critique/index.ts";
import type { Dataset, InputOf, JudgeSpec, Lab, OutputOf, View } from "../../lab/index.ts";
import { liveProtocols } from "../../scoring/index.ts";
import type { RecipeInputs } from "../recipe.ts";
import { findReferenceSteps, referenceStages } from "../reference-steps.ts";
import { networkOf } from "../settings.ts";
import { checkStudy, type Division, divide } from "../study.ts";
import { logTraining, type TwoModelSpec, train, untrainedAgent } from "../training.ts";
import type { CriticSettings } from "./settings.ts";

/** The situation of both papers: an agent that has learned from a few demonstrations. */
export interface Groundwork extends Division {
  settings: CriticSettings;
  dataset: Dataset;
  rules: Rule[];
  /** The labels that team members had settled when the run began. */
  settled: string[];
  shown: OutputOf<"demonstrate">;
  /** The demonstrated steps alone. */
  demonstrated: View;
  agent: TwoModelSpec;
  untrainedCritic: string;
}

export function checkGroundwork(settings: CriticSettings, inputs: RecipeInputs): void {
  checkStudy(settings, inputs);
  const { kind, model } = settings.judge;
  if (kind === "endpoint" && model === undefined)
    throw InputError.at("judge.model", "an endpoint judge needs the name of its model.");
  if (kind === "replay" && inputs.dataset?.tasks.length === 0) {
    throw InputError.at(
      "judge.kind",
      "replay needs steps that were explored or recorded on a suite. Use reference or endpoint.",
    );
  }
}

export function groundworkStages({ dataset, reference }: CriticSettings): number {
  return (dataset ? 0 : referenceStages(reference)) + 7;
}

export async function layGroundwork(
  lab: Lab,
  settings: CriticSettings,
  inputs: RecipeInputs,
): Promise<Groundwork> {
  const { network, seed, batchSize, learningRate } = settings;
  const dataset = inputs.dataset ?? (await findReferenceSteps(lab, settings.reference, inputs));
  const { data, heldOut } = divide(settings, dataset);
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

  const start = await untrainedAgent(lab, network, seed);
  const training = { data: demonstrated, batchSize, learningRate, seed };
  const [planner, grounder, { model: untrainedCritic }] = await Promise.all([
    train(lab, "Train the planner", {
      ...training,
      model: start.planner,
      steps: settings.plannerSteps,
    }),
    train(lab, "Train the grounder", {
      ...training,
      model: start.grounder,
      steps: settings.grounderSteps,
    }),
    lab.initialise("Create the critic", {
      role: "critic",
      network: networkOf(network, network.layers),
      seed,
    }),
  ]);
  return {
    settings,
    dataset,
    data,
    heldOut,
    rules,
    settled: team.settled,
    shown,
    demonstrated,
    agent: { ...start, planner, grounder },
    untrainedCritic,
  };
}

export function judgeOf({ settings: { judge }, heldOut }: Groundwork, agent: AgentSpec): JudgeSpec {
  if (judge.kind === "reference") return { kind: "reference", protocol: heldOut.protocol };
  if (judge.kind === "endpoint") return { kind: "endpoint", model: judge.model ?? "" };
  return {
    kind: "replay",
    agent,
    rollouts: judge.rollouts,
    maxSteps: liveProtocols.miniwob.maxSteps,
  };
}

/** The episodes of a view that the judge has time for. Each draw takes others. */
export function judgedShare(
  { settings: { judge, seed } }: Groundwork,
  view: View,
  draw: number,
): View {
  if (judge.share === 1) return view;
  return {
    ...view,
    selection: { ...view.selection, sample: { share: judge.share, seed: `${seed}/${draw}` } },
  };
}

/** Has the agent's candidates labelled, and says how many the judge failed on. One stage. */
export async function practise(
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
  { settings: { negatives }, shown }: Groundwork,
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

/** One stage. */
export async function teachCritic(
  lab: Lab,
  title: string,
  { settings, data, rules }: Groundwork,
  given: Pick<InputOf<"trainCritic">, "model" | "labels"> & Partial<InputOf<"trainCritic">>,
): Promise<string> {
  const { criticSteps: steps, reinforceSteps, batchSize, learningRate, seed } = settings;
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
