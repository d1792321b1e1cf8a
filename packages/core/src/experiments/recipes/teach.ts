import { z } from "zod";
import { isReference, wordingChoices } from "../../agents/index.ts";
import { counted, groupBy, InputError, range } from "../../common/index.ts";
import {
  FIRST_VALIDATION_SEED,
  FULL_REWARD,
  selectTasks,
  stopsByItselfUnder,
} from "../../environments/index.ts";
import { scoreOutcomes } from "../../scoring/index.ts";
import { budgetSetting } from "./budget.ts";
import { defineRecipe, required } from "./recipe.ts";
import { agentSetting, DEFAULT_SUITE, suiteSetting, whole } from "./settings.ts";

const MOST_EPISODES = 10_000;

const schema = z.strictObject({
  agent: agentSetting
    .default("quickstart")
    .describe("The teacher: usually an endpoint agent, or reference for a suite's solutions."),
  suite: suiteSetting.default(DEFAULT_SUITE).describe("The live tasks that it plays."),
  tasks: z.array(z.string()).min(1).optional().describe("Only these of the suite's tasks."),
  episodes: whole(1, MOST_EPISODES)
    .default(20)
    .describe("Episodes of each task, on training seeds."),
  validationEpisodes: whole(0, MOST_EPISODES)
    .default(3)
    .describe("Further episodes of each task, on validation seeds."),
  firstSeed: whole(0, FIRST_VALIDATION_SEED - MOST_EPISODES)
    .default(0)
    .describe("The training seeds count up from this one."),
  wordings: z
    .enum(wordingChoices)
    .default("all")
    .describe(
      "With the agent reference: each task's first wording only, or all its training ones.",
    ),
  budget: budgetSetting,
});

export const teach = defineRecipe({
  summary:
    "Let an agent play a suite, and keep its successful episodes as a dataset for fine-tune.",
  settings: schema,
  references: ({ agent, suite }) => ({ agent, suite }),
  check({ tasks, wordings }, { suite, agent }) {
    selectTasks(required(suite), tasks, "tasks");
    if (wordings === "first" && !isReference(required(agent).spec))
      throw InputError.at("wordings", "applies only to the agent reference.");
  },
  outline: ({ episodes, validationEpisodes }, { agent, suite }) => ({
    steps: [
      `Let ${required(agent).name} play ${required(suite).name}, ${counted(episodes + validationEpisodes, "episode")} a task.`,
      "Keep those that it solved as a dataset, under this run's name.",
    ],
  }),
  async run(lab, settings, inputs) {
    const [agent, suite] = [required(inputs.agent), required(inputs.suite)];
    const { dataset, outcomes } = await lab.teach(`${agent.name} plays ${suite.name}`, {
      agent: agent.spec,
      tasks: [...new Set(selectTasks(suite, settings.tasks, "tasks"))],
      seeds: [
        ...range(settings.episodes, settings.firstSeed),
        ...range(settings.validationEpisodes, FIRST_VALIDATION_SEED),
      ],
      maxSteps: suite.maxSteps,
      screenshots: true,
      wordings: isReference(agent.spec) ? settings.wordings : undefined,
      stopsByItself: stopsByItselfUnder(suite.protocol),
    });
    if (dataset === null) {
      throw InputError.at(
        "agent",
        "it solved no training episode, so there is nothing to learn from.",
      );
    }
    await lab.nameDataset(dataset, lab.experimentName);

    const solved = groupBy(
      outcomes.filter(({ reward }) => reward >= FULL_REWARD),
      ({ task }) => task,
    );
    const unsolved = [...new Set(outcomes.map(({ task }) => task))].filter(
      (task) => !solved.has(task),
    );
    if (unsolved.length > 0)
      await lab.warn(`The dataset has no episode of ${unsolved.join(", ")}.`);
    const kept = [...solved.values()].flat().length;
    await lab.log(
      `The dataset ${lab.experimentName} holds ${kept} of the ${outcomes.length} episodes.`,
    );
    const { metrics, items } = scoreOutcomes(suite.protocol, outcomes);
    return { agent: agent.name, metrics, items };
  },
});
