import { kindOf, siteKind } from "@tandem/core/environments";
import { operations } from "@tandem/core/experiments";
import { checkTask } from "@tandem/core/learning";
import { z } from "zod";
import { fanOut } from "./handler.ts";
import { mayActOn } from "./support/own-site.ts";

export const checkSuite = fanOut(
  { operation: "checkSuite", job: z.string(), result: operations.checkSuite.output },
  {
    split: ({ tasks }) => tasks,
    tasks: async (task) => [task],
    async run(task, { store: { db }, runner }) {
      // Only an own suite has a page that shows them.
      const environment = await runner.environment({ screenshots: kindOf(task) === siteKind });
      return { findings: await checkTask(environment, task, await mayActOn(db, task)) };
    },
    merge: (_, results) => ({ findings: results.flatMap(({ findings }) => findings) }),
  },
);
