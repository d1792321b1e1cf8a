import { z } from "zod";
import { aspectTitles, selectTasks } from "../../environments/index.ts";
import { defineRecipe, required } from "./recipe.ts";

export const checkSuiteRecipe = defineRecipe({
  summary:
    "Find out whether a suite's tasks open, start unsolved, reset and replay, and audit their checkers.",
  settings: z.strictObject({ suite: z.string(), tasks: z.array(z.string()).min(1).optional() }),
  references: ({ suite }) => ({ suite }),
  check: ({ tasks }, { suite }) => selectTasks(required(suite), tasks, "tasks"),
  async run(lab, settings, inputs) {
    const suite = required(inputs.suite);
    const tasks = [...selectTasks(suite, settings.tasks, "tasks")];
    const { findings } = await lab.checkSuite(`Check ${suite.name}`, { tasks });
    for (const { task, aspect, verdict, note } of findings) {
      const line = `${task}. ${aspectTitles[aspect]}: ${verdict}. ${note}`.trim();
      await (verdict === "failed" ? lab.warn(line) : lab.log(line));
    }
    return { agent: null, metrics: {} };
  },
});
