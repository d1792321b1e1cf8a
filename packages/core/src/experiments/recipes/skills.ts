import { z } from "zod";
import type { AgentSpec } from "../../agents/index.ts";
import { counted, InputError } from "../../common/index.ts";
import { kindOf, rankedSeeds, type Suite } from "../../environments/index.ts";
import type { Dataset } from "../dataset.ts";
import type { Lab } from "../lab.ts";
import type { InputOf } from "../operations/operations.ts";
import { defaultSplit, isTestSplit, wholeSplit } from "../selection.ts";
import { evaluationSeeds } from "./evaluate-live.ts";
import { type RecipeInputs, required } from "./recipe.ts";
import { datasetSetting, networkOf, networkSetting } from "./settings.ts";

// What the recipes that give a planner skills share.

export const demonstrationsSetting = datasetSetting.optional();
export const rewriterSetting = z.string().min(1).max(200).optional().meta({ reference: "model" });

export const confidenceSetting = z
  .number()
  .min(0)
  .max(1)
  .default(0.5)
  .describe("How sure the agent must be of a job and its values. Below this it gives up.");

/** As many as rank, since an app's episodes are slow. */
export const seedsOn = (split: keyof typeof evaluationSeeds): number[] =>
  evaluationSeeds[split].slice(0, rankedSeeds.length);

export const skilledAgent = (planner: string): AgentSpec => ({
  planner,
  grounder: null,
  avoidRepeats: false,
});

/** Skills end their episodes themselves. */
export const SKILLS_PROTOCOL = "final-state";

/** Throws `InputError`. */
export function requireFinishing({ name, tasks }: Suite, field: string): void {
  if (!tasks.every((task) => kindOf(task).protocols.includes(SKILLS_PROTOCOL)))
    throw InputError.at(
      field,
      `an agent cannot finish the tasks of ${name} by itself. Use explore.`,
    );
}

export function checkSkillInputs(
  { rewriter }: { rewriter?: string },
  { demonstrations, models }: RecipeInputs,
): void {
  if (rewriter && required(models.get(rewriter)).training !== "none")
    throw InputError.at("rewriter", `"${rewriter}" is not an endpoint.`);
  if (!demonstrations) return;
  const split = defaultSplit(demonstrations, "training");
  if (isTestSplit(split) || !demonstrations.statistics[split]?.stepsWithElements)
    throw InputError.at("demonstrations", "needs a train split whose screens list elements.");
}

export async function createPlanner(lab: Lab): Promise<string> {
  const size = networkSetting.parse(undefined);
  const network = networkOf(size, size.layers);
  return (await lab.initialise("Create the planner", { role: "planner", network, seed: 0 })).model;
}

export interface SkillSource
  extends Pick<InputOf<"learnSkills">, "model" | "rewriter" | "confidence"> {
  dataset: Dataset;
}

export function skillsInput(
  { dataset, ...rest }: SkillSource,
  without: string[] = [],
): InputOf<"learnSkills"> {
  return { ...rest, selection: wholeSplit(dataset.id, defaultSplit(dataset, "training")), without };
}

/** Throws `InputError`. */
export function requireRoutes(skills: readonly { demonstrations: number }[], field: string): void {
  if (skills.every((skill) => skill.demonstrations === 0))
    throw InputError.at(field, "no episode shows a way to do its job. The warnings say why.");
}

/** Gives a planner the dataset's jobs, and logs them. Returns the new planner. */
export async function learnSkills(lab: Lab, source: SkillSource): Promise<string> {
  const { model, skills, warnings } = await lab.learnSkills("Learn the jobs", skillsInput(source));
  for (const warning of warnings) await lab.warn(warning);
  for (const { template, wordings, demonstrations } of skills)
    await lab.log(
      `${JSON.stringify(template)}: ${counted(demonstrations, "demonstration")}, ${counted(wordings, "wording")}`,
    );
  requireRoutes(skills, "demonstrations");
  return model;
}
