import type { Ability, AgentSpec } from "../../agents/index.ts";
import { counted } from "../../common/index.ts";
import type { Lab } from "../lab.ts";
import type { InputOf, OutputOf } from "../operations/operations.ts";
import { type NetworkSetting, networkOf } from "./settings.ts";

export type TwoModelSpec = AgentSpec & { grounder: string };

/** A planner and a grounder with random weights. */
export async function untrainedAgent(
  lab: Lab,
  network: NetworkSetting,
  seed: number,
  without?: Ability[],
): Promise<TwoModelSpec> {
  const [planner, grounder] = await Promise.all([
    lab.initialise("Create the planner", {
      role: "planner",
      network: networkOf(network, network.layers, without),
      seed,
    }),
    lab.initialise("Create the grounder", {
      role: "grounder",
      network: networkOf(network, network.grounderLayers),
      seed,
    }),
  ]);
  return { planner: planner.model, grounder: grounder.model, avoidRepeats: true };
}

export async function logTraining(
  lab: Lab,
  title: string,
  steps: number,
  { device, warnings }: OutputOf<"fineTune">,
): Promise<void> {
  await lab.log(`${title}: ${counted(steps, "gradient step")} on ${device}`);
  for (const warning of warnings) await lab.warn(`${title}: ${warning}`);
}

type Wording = "plans" | "labelSmoothing";
export type Training = Omit<InputOf<"fineTune">, Wording> &
  Partial<Pick<InputOf<"fineTune">, Wording>>;

/** Fine-tunes a model, logs how it went, and returns the new model. */
export async function train(lab: Lab, title: string, training: Training): Promise<string> {
  const trained = await lab.fineTune(title, { plans: null, labelSmoothing: 0, ...training });
  await logTraining(lab, title, training.steps, trained);
  return trained.model;
}
