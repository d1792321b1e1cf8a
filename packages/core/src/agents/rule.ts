import { z } from "zod";
import { oneLine, wordsOf } from "../common/index.ts";
import { taskNameOf } from "../environments/index.ts";
import { type Action, type Element, elementOf, hasState, type Step } from "../gui/index.ts";
import type { Observation } from "./planner.ts";

export const EVERY_SITE = "*";

const site = oneLine(200)
  .default(EVERY_SITE)
  .describe("A step's site, website, app or task tag, or * for all.");
const phrase = oneLine(200).refine((text) => wordsOf(text).length > 0, "must hold a word");

/** Knowledge of how a site works. A phrase fits an element whose role, text, label or hints have all its words. */
export const ruleSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("before"), site, first: phrase, target: phrase }),
  z.strictObject({ kind: z.literal("never"), site, target: phrase }),
  /** Free text, for the critics and judges that read it. */
  z.strictObject({ kind: z.literal("note"), site, text: oneLine(2000) }),
]);
export type Rule = z.infer<typeof ruleSchema>;

export function siteOf({ tags = {} }: Pick<Step, "tags">): string | undefined {
  return tags.site ?? tags.website ?? tags.app ?? tags.task;
}

export function rulesFor(rules: readonly Rule[], site: string | undefined): Rule[] {
  // A task also goes by SUITE and SUITE/TASK, which outlast its versions.
  const task = taskNameOf(site ?? "");
  const names = task.suite ? [site, task.suite, `${task.suite}/${task.name}`] : [site];
  return rules.filter(
    (rule) =>
      rule.site === EVERY_SITE ||
      names.some((name) => name?.toLowerCase() === rule.site.toLowerCase()),
  );
}

export function describeRule(rule: Rule): string {
  if (rule.kind === "note") return rule.text;
  if (rule.kind === "never") return `Never use "${rule.target}".`;
  return `Deal with every "${rule.first}" before "${rule.target}".`;
}

function fits(phrase: string, { role, text, label, hints = [] }: Element): boolean {
  const own = new Set([role, text, label, ...hints].flatMap(wordsOf));
  return wordsOf(phrase).every((word) => own.has(word));
}

/** Whether acting on an element now would break a rule. */
export function breaksRule(
  element: Element,
  { screen, history }: Observation,
  rules: readonly Rule[],
): boolean {
  const elements = screen.elements ?? [];
  const dealtWith = (other: Element): boolean =>
    Boolean(other.value) ||
    hasState(other, "checked") ||
    history.some((past: Action) => elementOf(past, elements) === other);
  return rules.some((rule) => {
    if (rule.kind === "note" || !fits(rule.target, element)) return false;
    return (
      rule.kind === "never" ||
      elements.some((other) => other !== element && fits(rule.first, other) && !dealtWith(other))
    );
  });
}
