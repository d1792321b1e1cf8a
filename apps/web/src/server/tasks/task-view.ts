import { endings } from "@tandem/core/agent";
import { screenSchema } from "@tandem/core/gui";
import { statuses } from "@tandem/core/lab";
import { taskStepSchema } from "@tandem/core/tasks";
import { type Database, findTask } from "@tandem/db";
import { z } from "zod";
import { notFound } from "../api/errors.ts";
import { moment } from "../api/schemas.ts";

export const taskSummarySchema = z.object({
  id: z.uuid(),
  status: z.enum(statuses).describe("`succeeded` means that it ran to its end. See `success`."),
  success: z
    .boolean()
    .nullable()
    .describe("Whether the check held. Null without one, or until the end."),
  agent: z.string(),
  agentVersion: z.int(),
  url: z.string(),
  instruction: z.string(),
  maxSteps: z.int(),
  check: z
    .object({
      urlIncludes: z.string(),
      textVisible: z.union([z.string(), z.array(z.string())]),
      fields: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
    })
    .partial()
    .nullable(),
  ending: z.enum(endings).nullable(),
  error: z.string().nullable(),
  finalUrl: z.string().nullable(),
  blockedOrigins: z.array(z.string()).describe("Asked for by its pages, and not allowed."),
  cost: z
    .number()
    .nullable()
    .describe("What its calls to endpoints cost, in US dollars. Null if one had no prices."),
  submittedBy: z.string(),
  createdAt: moment,
  startedAt: moment.nullable(),
  finishedAt: moment.nullable(),
});

export const numberedStepSchema = taskStepSchema.extend({ index: z.int() });

export const taskSchema = taskSummarySchema.extend({
  steps: z.array(numberedStepSchema),
  finalScreen: screenSchema.nullable(),
});

export async function requireTask(
  db: Database,
  id: string,
): Promise<NonNullable<Awaited<ReturnType<typeof findTask>>>> {
  const task = await findTask(db, id);
  if (!task) throw notFound(`task ${id}`);
  return task;
}
