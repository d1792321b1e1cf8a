import type { ObservedStep } from "@tandem/core/agents";
import { InputError } from "@tandem/core/common";
import { nameElement, referenceElement } from "@tandem/core/gui";
import { describeScreenRule, type ScreenRule, showsTarget } from "@tandem/core/heuristics";

/**
 * A job with a step left out is learned wrongly, so a team's own demonstrations must be whole. In a
 * published or explored dataset some targets are always cut, and the trainer says how many it skips.
 */
export function refuseCutTargets(
  data: readonly ObservedStep[],
  rule: ScreenRule,
  { origin }: { origin: string },
): void {
  const { cutTargets = origin === "tandem" ? "fail" : "skip" } = rule;
  if (cutTargets === "skip") return;
  const [first, ...others] = data.filter(
    ({ step, observation }) => showsTarget(step, observation.screen) === false,
  );
  if (!first) return;
  const { step } = first;
  const target = nameElement(referenceElement(step)) ?? "an element";
  const more = others.length > 0 ? `, and those of ${others.length} more` : "";
  throw InputError.at(
    "screenRule",
    `"${describeScreenRule(rule)}" cuts the target of the step at index ${step.index} of the episode ${JSON.stringify(step.episode)} (${target})${more}. A model cannot learn to act on what it is not shown. Name the target in the instruction, demonstrate a search or a filter first, or raise screenRule.candidates. To train without such steps, set screenRule.cutTargets to skip.`,
  );
}
