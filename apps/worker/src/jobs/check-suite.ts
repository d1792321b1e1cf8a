import { kindOf } from "@tandem/core/environments";
import { operations } from "@tandem/core/experiments";
import { checkTask } from "@tandem/core/learning";
import { type Database, resolveSite } from "@tandem/db";
import { z } from "zod";
import { runtimeOf } from "../environments/runtimes.ts";
import { fanOut } from "./handler.ts";

async function mayActOn(db: Database, task: string): Promise<boolean> {
  const on = await runtimeOf(task).siteOf?.(db, task);
  if (!on) return kindOf(task).disposable;
  const { disposable, approval } = await resolveSite(db, on.name);
  return disposable && approval === "none";
}

export const checkSuite = fanOut(
  { operation: "checkSuite", job: z.string(), result: operations.checkSuite.output },
  {
    split: ({ tasks }) => tasks,
    tasks: async (task) => [task],
    async run(task, { store: { db }, runner }) {
      const environment = await runner.environment({ screenshots: false });
      return { findings: await checkTask(environment, task, await mayActOn(db, task)) };
    },
    merge: (_, results) => ({ findings: results.flatMap(({ findings }) => findings) }),
  },
);
