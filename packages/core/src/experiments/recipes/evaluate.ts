import { z } from "zod";
import { counted, InputError } from "../../common/index.ts";
import {
  liveProtocolNames,
  liveProtocolOf,
  rankedSeeds,
  type Suite,
  selectTasks,
} from "../../environments/index.ts";
import { offlineProtocolNames } from "../../scoring/index.ts";
import type { Dataset } from "../dataset.ts";
import { budgetSetting } from "./budget.ts";
import { requireNeeds, viewOf } from "./dataset-view.ts";
import { evaluateLive, type LiveEvaluation, vetoActs } from "./evaluate-live.ts";
import {
  measure,
  type OfflineEvaluation,
  offlineProtocolOf,
  publishMeasurement,
} from "./evaluate-offline.ts";
import { defineRecipe, type RecipeInputs, required } from "./recipe.ts";
import {
  agentSetting,
  DEFAULT_SUITE,
  datasetSetting,
  levelSetting,
  limitSetting,
  screenRuleSetting,
  splitSetting,
  suiteSetting,
  tagsSetting,
  whole,
} from "./settings.ts";

const schema = z.strictObject({
  agent: agentSetting.default("quickstart").describe("A name for its newest version, or NAME@2."),
  suite: suiteSetting
    .optional()
    .describe("The live tasks to play. Without a dataset, miniwob/quick."),
  dataset: datasetSetting.optional().describe("Recorded steps to predict, in place of a suite."),
  protocol: z
    .enum([...liveProtocolNames, ...offlineProtocolNames])
    .optional()
    .describe("The scoring rule. By default the suite's or the dataset's own."),
  seeds: z
    .array(whole(0, 2 ** 31 - 1))
    .min(1)
    .max(1000)
    .default([...rankedSeeds])
    .describe("On a suite: each task is played once with each seed. Only the default seeds rank."),
  tasks: z
    .array(z.string())
    .min(1)
    .optional()
    .describe("On a suite: only these of its tasks. Such a trial never ranks."),
  attempts: whole(1, 10)
    .default(1)
    .describe(
      "On a suite: above 1, a failed episode is reflected on and tried again, and ranks as pass@N.",
    ),
  screenshots: z.boolean().default(true).describe("On a suite: keep a screenshot of every step."),
  split: splitSetting.describe("On a dataset: by default test, or its only split."),
  level: levelSetting,
  limit: limitSetting,
  tags: tagsSetting,
  screenRule: screenRuleSetting,
  budget: budgetSetting,
});
type Settings = z.infer<typeof schema>;

function onSuite(
  { protocol, seeds, screenshots, tasks, attempts, ...rest }: Settings,
  suite: Suite,
): LiveEvaluation {
  const given = {
    split: rest.split,
    limit: rest.limit,
    tags: Object.keys(rest.tags)[0],
    level: rest.level === "low" || undefined,
  };
  const [stray] = Object.entries(given).find(([, value]) => value !== undefined) ?? [];
  if (stray) throw InputError.at(stray, "applies to a dataset, and this evaluation is on a suite.");
  return {
    suite,
    tasks: tasks && selectTasks(suite, tasks, "tasks"),
    protocol: liveProtocolOf(suite, protocol),
    seeds,
    screenshots,
    attempts,
  };
}

function onDataset(
  settings: Settings,
  dataset: Dataset,
  { models }: RecipeInputs,
): OfflineEvaluation {
  if (settings.suite) throw InputError.at("suite", "give a suite or a dataset, not both.");
  const live = settings.attempts > 1 ? "attempts" : settings.tasks && "tasks";
  if (live) throw InputError.at(live, "applies to a suite, and this evaluation is on a dataset.");
  const view = viewOf(dataset, settings, "testing");
  requireNeeds(view, [...models.values()]);
  return { ...view, protocol: offlineProtocolOf(dataset, settings.protocol) };
}

export const evaluate = defineRecipe({
  summary: "Score an agent on a suite or a dataset, and put the result on a leaderboard.",
  settings: schema,
  references: ({ agent, dataset, suite = DEFAULT_SUITE }) => ({ agent, dataset, suite }),
  check: (settings, inputs) =>
    inputs.dataset
      ? onDataset(settings, inputs.dataset, inputs)
      : onSuite(settings, required(inputs.suite)),
  outline(settings, inputs) {
    const { name, spec } = required(inputs.agent);
    const gainOver = "the same agent without its critic";
    if (inputs.dataset) {
      const steps = [
        `Show ${name} recorded steps of ${inputs.dataset.name}, and ask for its action at each.`,
        "Score each action against the recorded one.",
      ];
      return { steps, gainOver };
    }
    const suite = required(inputs.suite);
    const { tasks = suite.tasks, attempts } = settings;
    const steps = [
      `Let ${name} play ${counted(tasks.length, "task")} of ${suite.name} in a browser.`,
      attempts > 1 &&
        `After a failure, let it reflect and try again: ${attempts} attempts at most.`,
      spec.guidance && "Let it play the same without its critic.",
      vetoActs(spec, suite) && "Let it play the same with a critic that vetoes no write.",
      "Score each episode by its task's checker.",
    ];
    return { steps, gainOver };
  },
  async run(lab, settings, inputs) {
    const agent = required(inputs.agent);
    if (!inputs.dataset) {
      const live = onSuite(settings, required(inputs.suite));
      const { metrics, items } = await evaluateLive(lab, agent, live);
      return { agent: agent.name, metrics, items };
    }
    const evaluation = onDataset(settings, inputs.dataset, inputs);
    const measured = await measure(lab, agent.name, agent.spec, evaluation);
    await publishMeasurement(lab, agent, measured, evaluation);
    return { agent: agent.name, metrics: measured.score.metrics, items: measured.score.items };
  },
});
