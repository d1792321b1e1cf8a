import type { Observation } from "@tandem/core/agents";
import { type Action, type Element, elementOf } from "@tandem/core/gui";
import { SkillLibrary } from "../skills/library.ts";
import type { SkillSet } from "../skills/skill.ts";
import { Features, type Scene } from "./scene.ts";

/**
 * Added to the suggestion's logit. An untrained network then follows its skills, and training can
 * teach it where not to.
 */
const PRIOR = 10;

/** Adds an item for the action that a planner's skills would take. */
export async function addSuggestion(
  scene: Scene,
  subjects: readonly { item: number; element?: Element }[],
  observation: Observation,
  skillSet: SkillSet,
): Promise<{ item: number; action: Action }> {
  const action = await (await SkillLibrary.of(skillSet)).suggest(observation);
  const kind = action.type === "finish" ? action.status : action.type;
  const item = scene.addItem(new Features().add("suggested").add(`suggested:${kind}`));
  scene.priors[item] = PRIOR;
  const element = elementOf(action, observation.screen.elements ?? []);
  const target = element && subjects.find((subject) => subject.element === element);
  if (target) scene.link("points-at", item, target.item);
  return { item, action };
}
