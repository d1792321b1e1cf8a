import { z } from "zod";
import {
  type AgentSpec,
  compactTraits,
  type ModelFacts,
  type ModelTraits,
  type Role,
} from "../../agents/index.ts";
import { at, InputError } from "../../common/index.ts";
import { baseModelSchema, loraSchema, promptedTraits } from "../../llm/index.ts";
import type { Lab } from "../lab.ts";
import type { InputOf } from "../operations/operations.ts";
import { type RecipeInputs, type References, required } from "./recipe.ts";
import { learningRateSetting, type NetworkSetting, networkOf } from "./settings.ts";
import type { TwoModelSpec } from "./training.ts";
import { askingSettings, type LoraSetting, vlmSourceOf } from "./vlm-settings.ts";

export const modelSetting = z.string().trim().min(1).max(200).meta({ reference: "model" });

const roleSetting = z
  .strictObject({
    base: baseModelSchema
      .optional()
      .describe("A vision-language model, by its Hugging Face name or its folder on the workers."),
    model: modelSetting.optional().describe("Instead, a model of this lab, by its name or id."),
    ...askingSettings,
  })
  .optional();
type RoleSetting = z.infer<typeof roleSetting>;

const agentRoles = {
  planner: roleSetting.describe("The planner's start."),
  grounder: roleSetting.describe("The grounder's start."),
};
const ABOUT = "What each role starts from. One that is left out is a new compact model.";

export const plannerStartSetting = z
  .strictObject({ planner: agentRoles.planner })
  .prefault({})
  .describe(ABOUT);
export const agentStartSetting = z.strictObject(agentRoles).prefault({}).describe(ABOUT);
export const guidedStartSetting = z
  .strictObject({ ...agentRoles, critic: roleSetting.describe("The critic's start.") })
  .prefault({})
  .describe(ABOUT);

export const endToEndSetting = z
  .boolean()
  .default(false)
  .describe("One planner that points by itself, and no grounder.");

interface StartSettings {
  start: Partial<Record<Role, RoleSetting>>;
  lora: LoraSetting;
  network: NetworkSetting;
  learningRate: number;
  batchSize: number;
  seed: number;
}

/** What a role starts from. */
export interface Start extends ModelTraits {
  role: Role;
  /** The setting that chose it. */
  field: string;
  learningRate: number;
  input: InputOf<"initialise">;
}

export function startReferences(start: StartSettings["start"]): References["models"] {
  return Object.fromEntries(
    Object.entries(start).map(([role, given]) => [`start.${role}.model`, given?.model]),
  );
}

/** Throws `InputError`. */
export function modelFor(
  role: Role,
  field: string,
  name: string,
  models: RecipeInputs["models"],
): ModelFacts {
  const model = required(models.get(name));
  if (model.role === role) return model;
  throw InputError.at(field, `needs a ${role}, and "${name}" is a ${model.role}.`);
}

/** `points` is for a planner that has no grounder. */
export function startFrom(
  { id, role, ...traits }: ModelFacts,
  field: string,
  { lora, learningRate }: Pick<StartSettings, "lora" | "learningRate">,
  points = false,
): Start {
  if (role === "judge") throw InputError.at(field, "names a judge, which is no part of an agent.");
  const known = { ...traits, role, field };
  if (traits.training !== "lora") {
    if (points && !traits.points)
      throw InputError.at(field, "is not asked to point, so it needs a grounder.");
    return { ...known, learningRate, input: { from: id } };
  }
  const vlm = { lora: loraSchema.parse(lora), maxPixels: lora.maxPixels, points };
  return { ...known, points, learningRate: lora.learningRate, input: { from: id, vlm } };
}

/** Throws `InputError`. */
export function startOf(
  role: Role,
  settings: StartSettings,
  models: RecipeInputs["models"],
  points = false,
): Start {
  const { network, lora, seed } = settings;
  const { base, model, ...asking } = settings.start[role] ?? {};
  const field = `start.${role}`;
  if (base !== undefined) {
    if (model !== undefined) throw InputError.at(field, "takes base or model, not both.");
    const source = vlmSourceOf(role, { ...asking, base, points }, lora, `${field}.`);
    const traits = promptedTraits(source.prompt, "lora");
    return { ...traits, role, field, learningRate: lora.learningRate, input: { role, source } };
  }
  const [stray] = Object.keys(asking);
  if (stray) throw InputError.at(`${field}.${stray}`, `applies only beside ${field}.base.`);
  if (model !== undefined) {
    const named = `${field}.model`;
    return startFrom(modelFor(role, named, model, models), named, settings, points);
  }
  const layers = role === "grounder" ? network.grounderLayers : network.layers;
  return {
    ...compactTraits,
    role,
    field,
    learningRate: settings.learningRate,
    input: { role, network: networkOf(network, layers), seed },
  };
}

/** The planner's start, and the grounder's unless it is end to end. Throws `InputError`. */
export function actorStarts(
  settings: StartSettings & { endToEnd: boolean },
  models: RecipeInputs["models"],
): Start[] {
  const planner = startOf("planner", settings, models, settings.endToEnd);
  if (!settings.endToEnd) return [planner, startOf("grounder", settings, models)];
  if (settings.start.grounder)
    throw InputError.at("start.grounder", "an end-to-end agent has none.");
  return [planner];
}

/** The agent of these models, which stand in the order of `actorStarts`. */
export function agentOf(models: readonly string[]): AgentSpec {
  return { planner: at(models, 0), grounder: models[1] ?? null, avoidRepeats: true };
}

/** Throws `InputError` unless these models can be trained with these settings. */
export function checkTrainable(
  starts: readonly Start[],
  settings: Pick<StartSettings, "lora" | "batchSize"> & { learningRate?: number },
): void {
  const usualRate = learningRateSetting.parse(undefined);
  const { lora, batchSize, learningRate = usualRate } = settings;
  const endpoint = starts.find(({ training }) => training === "none");
  if (endpoint) {
    throw InputError.at(
      endpoint.field,
      `the ${endpoint.role} is an endpoint, which cannot be trained.`,
    );
  }
  const adapted = starts.filter(({ training }) => training === "lora").length;
  if (adapted > 0 && lora.gpus > 0 && batchSize % lora.gpus !== 0) {
    throw InputError.at("batchSize", `must be a multiple of lora.gpus, which is ${lora.gpus}.`);
  }
  if (adapted === starts.length && learningRate !== usualRate) {
    throw InputError.at(
      "learningRate",
      "is for compact models, and none is trained here. Set lora.learningRate.",
    );
  }
}

export async function create(lab: Lab, { role, input }: Start): Promise<string> {
  return (await lab.initialise(`Create the ${role}`, input)).model;
}

export type AgentStarts = Record<"planner" | "grounder", Start>;

export async function createAgent(lab: Lab, starts: AgentStarts): Promise<TwoModelSpec> {
  const [planner, grounder] = await Promise.all([
    create(lab, starts.planner),
    create(lab, starts.grounder),
  ]);
  return { planner, grounder, avoidRepeats: true };
}
