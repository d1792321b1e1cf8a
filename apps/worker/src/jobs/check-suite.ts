import { operations } from "@tandem/core/experiments";
import { checkTask } from "@tandem/core/learning";
import { getOwnTask, resolveSite } from "@tandem/db";
import { z } from "zod";
import { fanOut } from "./handler.ts";

export const checkSuite = fanOut(
  { operation: "checkSuite", job: z.string(), result: operations.checkSuite.output },
  {
    split: ({ tasks }) => tasks,
    tasks: async (task) => [task],
    async run(task, { store: { db }, runner }) {
      const { disposable, approval } = await resolveSite(db, (await getOwnTask(db, task)).site);
      const environment = await runner.environment({ screenshots: false });
      return { findings: await checkTask(environment, task, disposable && approval === "none") };
    },
    merge: (_, results) => ({ findings: results.flatMap(({ findings }) => findings) }),
  },
);
