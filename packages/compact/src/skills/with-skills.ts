import type { AppMap } from "@tandem/core/learning";
import type { CompactModel } from "../model.ts";
import type { Skill } from "./skill.ts";
import fitted from "./wording/fitted.json" with { type: "json" };

/** A copy of a planner that has these demonstrated skills, in place of any that it had. */
export function withSkills(
  { card, weights }: CompactModel,
  skills: Skill[],
  confidence: number,
): CompactModel {
  const skillSet = { ...card.skillSet, skills, confidence, weights: fitted };
  return { card: { ...card, format: 2, skillSet }, weights };
}

/** A copy of a planner that has the skills of this map, and no others. */
export function withMap(
  { card, weights }: CompactModel,
  map: AppMap,
  confidence: number,
): CompactModel {
  const skillSet = { map, skills: [], confidence, weights: fitted };
  return { card: { ...card, format: 2, skillSet }, weights };
}
