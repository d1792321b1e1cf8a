import { z } from "zod";
import { aspectTitles } from "../../environments/index.ts";
import { defineRecipe, required } from "./recipe.ts";

export const checkSuiteRecipe = defineRecipe({
  summary: "Find out whether a suite's tasks open, start unsolved, reset and replay.",
  settings: z.strictObject({ suite: z.string() }),
  references: ({ suite }) => ({ suite }),
  async run(lab, _, inputs) {
    const { name, tasks } = required(inputs.suite);
    const { findings } = await lab.checkSuite(`Check ${name}`, { tasks: [...tasks] });
    for (const { task, aspect, verdict, note } of findings) {
      const line = `${task}. ${aspectTitles[aspect]}: ${verdict}. ${note}`.trim();
      await (verdict === "failed" ? lab.warn(line) : lab.log(line));
    }
    return { agent: null, metrics: {} };
  },
});
