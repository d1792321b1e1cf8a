import type { CompactModel } from "../model.ts";
import type { Skill } from "./skill.ts";
import fitted from "./wording/fitted.json" with { type: "json" };

/** A copy of a planner that has these skills, in place of any that it had. */
export function withSkills(
  { card, weights }: CompactModel,
  skills: Skill[],
  confidence: number,
): CompactModel {
  return {
    card: { ...card, format: 2, skillSet: { skills, confidence, weights: fitted } },
    weights,
  };
}
