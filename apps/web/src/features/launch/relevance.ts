import { REFERENCE_AGENT } from "@tandem/core/agents";
import type { RecipeName } from "@tandem/core/experiments";
import { type LaunchSettings, valueAt } from "./draft.ts";

const study = ["dataset", "reference.suite", "reference.tasks", "start.planner.base"];

/** What each recipe's form shows at first, in this order. The rest is under "More settings". */
export const mainSettings: Record<RecipeName, readonly string[]> = {
  "learn-app": ["demonstrations", "suite", "rewriter"],
  discover: ["suite", "steps", "rewriter"],
  explore: ["suite", "demonstrations", "rounds", "stepsPerTask"],
  "fine-tune": ["dataset", "start.planner.base", "steps", "suite"],
  reinforce: ["agent", "suite", "tasks", "iterations", "groups"],
  "step-grpo": [...study, "steps"],
  evaluate: ["agent", "suite", "tasks", "dataset", "split"],
  "co-epg": [...study, "rounds"],
  "train-critic": [...study, "candidates"],
  reflux: [...study, "rounds"],
  teach: ["agent", "suite", "tasks", "episodes"],
};

/** Reads the draft's value at a path. */
type Given = (path: string) => unknown;

const ROLES = ["planner", "grounder", "critic"];
const startsElsewhere = (given: Given, role: string): boolean =>
  Boolean(given(`start.${role}.base`) ?? given(`start.${role}.model`));
const isEvaluation = (given: Given): boolean => given("recipe") === "evaluate";
const triesLive = (given: Given): boolean =>
  !given("dataset") && (given("judge.kind") ?? "checker") === "checker";

/** When the settings whose paths match have any effect. A pattern's group is the role. */
export const conditions: [paths: RegExp, holds: (given: Given, role: string) => unknown][] = [
  [/^reference\./, (given) => !given("dataset")],
  [
    /^(suite|tasks|seeds|attempts|screenshots)$/,
    (given) => !isEvaluation(given) || !given("dataset"),
  ],
  [/^dataset$/, (given) => !isEvaluation(given) || !given("suite")],
  [
    /^(split|level|limit|tags|screenRule\..+)$/,
    (given) => !isEvaluation(given) || given("dataset"),
  ],
  [/^episodes$/, (given) => !given("demonstrations")],
  [/^wordings$/, (given) => String(given("agent")).split("@")[0] === REFERENCE_AGENT],
  [/^(start|network)\./, (given) => !given("agent")],
  [/^(start\.grounder\..+|network\.grounderLayers)$/, (given) => given("endToEnd") !== true],
  [/^start\.(\w+)\.base$/, (given, role) => !given(`start.${role}.model`)],
  [/^start\.(\w+)\.model$/, (given, role) => !given(`start.${role}.base`)],
  [/^start\.(\w+)\.(?!base$|model$)/, (given, role) => given(`start.${role}.base`)],
  [/^lora\./, (given) => given("agent") || ROLES.some((role) => startsElsewhere(given, role))],
  [/^grpo\.(?!steps$)/, (given) => given("grpo.steps") !== 0],
  [/^judge\.rollouts$/, (given) => triesLive(given) || given("judge.kind") === "replay"],
  [/^judge\.episodes$/, triesLive],
  [/^(trainNetworks|criticConfidence)$/, (given) => given("skills") !== false],
  [/^live$/, (given) => !given("dataset")],
  [/^judge\.model$/, (given) => given("judge.kind") === "endpoint"],
];

/** Whether the form shows a setting. One that the draft holds is never hidden. */
export function applies(path: readonly string[], draft: LaunchSettings): boolean {
  const given: Given = (each) => valueAt(draft, each.split("."));
  return (
    valueAt(draft, path) !== undefined ||
    conditions.every(([paths, holds]) => {
      const match = paths.exec(path.join("."));
      return !match || holds(given, match[1] ?? "");
    })
  );
}
