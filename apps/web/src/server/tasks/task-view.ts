import { approvals } from "@tandem/core/environments";
import { screenSchema } from "@tandem/core/gui";
import {
  describeVeto,
  pendingWriteSchema,
  taskEndings,
  taskStatuses,
  taskStepSchema,
  writeVerdicts,
} from "@tandem/core/serving";
import { type Database, findTask, listTaskWrites, noteWriteShown } from "@tandem/db";
import { z } from "zod";
import { existing } from "../api/errors.ts";
import { moment } from "../api/schemas.ts";

export const taskSummarySchema = z.object({
  id: z.uuid(),
  status: z
    .enum(taskStatuses)
    .describe("`waiting`: see `pending`. `succeeded` means that it ran to its end: see `success`."),
  success: z
    .boolean()
    .nullable()
    .describe(
      "Whether the check held. Null without one, or until the end. False if it was `declined` or `vetoed`.",
    ),
  agent: z.string(),
  agentVersion: z.int(),
  site: z.string().nullable().describe("Its site's name. Null once that is deleted."),
  url: z.string(),
  instruction: z.string(),
  maxSteps: z.int(),
  approval: z.enum(approvals),
  dryRun: z.boolean(),
  check: z
    .object({
      urlIncludes: z.string(),
      textVisible: z.union([z.string(), z.array(z.string())]),
      textAbsent: z.union([z.string(), z.array(z.string())]),
      fields: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
      download: z.object({ nameIncludes: z.string(), textIncludes: z.string() }).partial(),
    })
    .partial()
    .nullable(),
  ending: z.enum(taskEndings).nullable(),
  answer: z
    .string()
    .nullable()
    .describe("The text of the agent's `finish`: its answer, or why it gave up."),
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

const pendingSchema = pendingWriteSchema.extend({
  id: z.uuid(),
  expiresAt: moment.nullable().describe("When silence declines it. Null in a dry run."),
});

const pastWriteSchema = pendingWriteSchema.omit({ screen: true }).extend({
  id: z.uuid(),
  verdict: z
    .enum(writeVerdicts)
    .nullable()
    .describe("Only an `approved` one is sent. Null while it has no answer."),
  answeredBy: z.string().nullable(),
  answeredAt: moment.nullable(),
});

export const taskSchema = taskSummarySchema.extend({
  steps: z.array(numberedStepSchema),
  finalScreen: screenSchema.nullable(),
  pending: pendingSchema
    .nullable()
    .describe("The write that it is `waiting` with, or the one at which a dry run ended."),
  vetoReason: z
    .string()
    .nullable()
    .describe("If it was `vetoed`: what its critic rejected, and what was not sent."),
  writes: z.array(pastWriteSchema).describe("Every write that was held or vetoed, oldest first."),
});

export async function requireTask(
  db: Database,
  id: string,
): Promise<NonNullable<Awaited<ReturnType<typeof findTask>>>> {
  return existing(await findTask(db, id), `task ${id}`);
}

export type TaskState = Omit<z.input<typeof taskSchema>, "steps">;

/** All but its steps. The `reader` is noted as having seen the write that waits. */
export async function stateOfTask(db: Database, id: string, reader?: string): Promise<TaskState> {
  // One snapshot, so that `waiting` always comes with its write.
  const [task, rows] = await db.transaction(
    async (snapshot) =>
      [await requireTask(snapshot, id), await listTaskWrites(snapshot, id)] as const,
    { isolationLevel: "repeatable read" },
  );
  const writes = rows.map(({ held, ...write }) => ({ ...held, ...write }));
  const isWaiting = task.status === "waiting";
  const pending = (isWaiting || task.dryRun ? writes.at(-1) : undefined) ?? null;
  if (isWaiting && pending && reader !== undefined && !pending.shownTo.includes(reader))
    await noteWriteShown(db, pending.id, reader);
  const vetoed = writes.find(({ verdict }) => verdict === "vetoed");
  return { ...task, pending, vetoReason: vetoed ? describeVeto(vetoed) : null, writes };
}
