import { z } from "zod";
import { InputError } from "../../common/index.ts";
import type { Lab } from "../lab.ts";
import type { View } from "../operations/operation-parts.ts";
import type { InputOf } from "../operations/operations.ts";
import type { RecipeInputs } from "./recipe.ts";
import { solutionsPlayed } from "./reference-steps.ts";
import { confidenceSetting, requireFinishing, requireRoutes } from "./skills.ts";
import type { Start } from "./start.ts";
import type { StudySettings } from "./study.ts";

// How the papers' recipes start from the agent that `learn-app` would make of their steps.

export const skillsSetting = z
  .boolean()
  .optional()
  .describe(
    "The planner first gets a skill for each job of its steps, and then sees whole screens. By default on, if those are a suite's solutions.",
  );

interface SkillSettings extends StudySettings {
  skills?: boolean;
  start: { planner?: object };
}

/** Skills look for their targets on the whole screen, as they do in a live episode. */
const WHOLE_SCREENS = { candidates: Number.MAX_SAFE_INTEGER, tileHeight: Number.MAX_SAFE_INTEGER };

/** Decides `skills`, and the screen rule that follows from it. */
export function withSkillDefaults<Settings extends SkillSettings>(
  settings: Settings,
  inputs: RecipeInputs,
): Settings & { skills: boolean } {
  const { reference, start, screenRule } = settings;
  const { skills = solutionsPlayed(reference, inputs) > 0 && !start.planner } = settings;
  return { ...settings, skills, screenRule: { ...screenRule, ...(skills && WHOLE_SCREENS) } };
}

export const takesSkills = ({ training }: Start): boolean => training === "full";

/** Throws `InputError`. */
export function checkSkills(
  { skills }: { skills: boolean },
  { suite }: RecipeInputs,
  planner: Start,
): void {
  if (!skills) return;
  if (!takesSkills(planner)) throw InputError.at("skills", "only a compact planner can have them.");
  if (suite) requireFinishing(suite, "skills");
}

/** Gives a compact model the jobs of these steps, in place of any that it had. */
export async function giveSkills(
  lab: Lab,
  title: string,
  { data, without = [], ...rest }: { model: string; data: View } & SkillOptions,
): Promise<string> {
  const { model, skills, warnings } = await lab.learnSkills(title, {
    confidence: confidenceSetting.parse(undefined),
    ...rest,
    selection: data.selection,
    without,
    rewriter: null,
  });
  for (const warning of warnings) await lab.warn(`${title}: ${warning}`);
  requireRoutes(skills, "skills");
  return model;
}

type SkillOptions = Partial<Pick<InputOf<"learnSkills">, "labels" | "without" | "confidence">>;
