import { at, groupBy } from "@tandem/core/common";
import { type SystemRecipeName, softwareSchema, statuses } from "@tandem/core/experiments";
import { limitIn, spendingLimits } from "@tandem/core/llm";
import { metricsSchema } from "@tandem/core/scoring";
import {
  type Database,
  describeRuns,
  type Experiment,
  findExperiment,
  listStageActivity,
  logLevels,
} from "@tandem/db";
import { z } from "zod";
import { existing, notFound } from "../api/errors.ts";
import { moment } from "../api/schemas.ts";
import { progressOf, progressSchema } from "./progress.ts";

export const experimentSchema = z
  .object({
    id: z.uuid(),
    name: z.string(),
    recipe: z.string(),
    status: z.enum(statuses),
    agent: z.string().nullable().describe("The agent that it trained or evaluated."),
    target: z
      .string()
      .nullable()
      .describe("The name of the dataset, or else the suite, that it works on."),
    metrics: metricsSchema,
    error: z.string().nullable(),
    stoppedAt: z
      .enum(spendingLimits)
      .nullable()
      .describe(
        "With the status `failed`: nothing broke, and it waits for this limit to be raised.",
      ),
    settings: z.record(z.string(), z.unknown()).describe("With every default filled in."),
    progress: progressSchema,
    stageCount: z.int(),
    software: z
      .array(softwareSchema)
      .describe("The code that ran it. Several when it was resumed under other code."),
    runTags: z.array(z.string()),
    note: z.string(),
    noteRevision: z.int(),
    archived: z.boolean(),
    submittedBy: z.string(),
    createdAt: moment,
    startedAt: moment.nullable(),
    finishedAt: moment.nullable(),
    seconds: z
      .number()
      .nullable()
      .describe("From its start to its end, less the time that it lay cancelled or failed."),
  })
  .meta({ id: "Experiment" });
export type ExperimentView = z.infer<typeof experimentSchema>;

/** An import or a submission. Its id is also an experiment's, for its log and to cancel it. */
export const systemRecipeSchema = z.object(experimentSchema.shape).pick({
  id: true,
  name: true,
  status: true,
  error: true,
  progress: true,
  submittedBy: true,
  createdAt: true,
  finishedAt: true,
});

export const logLineSchema = z.object({
  id: z.int(),
  level: z.enum(logLevels),
  message: z.string(),
  createdAt: moment,
});

export async function requireExperiment(db: Database, id: string): Promise<Experiment> {
  return existing(await findExperiment(db, id), `experiment ${id}`);
}

function secondsOf({ startedAt, finishedAt, pausedSeconds }: Experiment): number | null {
  if (!startedAt || !finishedAt) return null;
  return Math.max(0, (finishedAt.getTime() - startedAt.getTime()) / 1000 - pausedSeconds);
}

export async function withProgress(
  db: Database,
  experiments: readonly Experiment[],
): Promise<ExperimentView[]> {
  const incomplete = experiments.filter(({ status }) => status !== "succeeded").map(({ id }) => id);
  const stages = groupBy(await listStageActivity(db, incomplete), (stage) => stage.experimentId);
  const runs = await describeRuns(
    db,
    experiments.map(({ id }) => id),
  );
  return experiments.map((experiment) => ({
    ...experiment,
    target: runs.get(experiment.id)?.target ?? null,
    stoppedAt: limitIn(experiment.error),
    seconds: secondsOf(experiment),
    progress: progressOf(experiment, stages.get(experiment.id) ?? []),
  }));
}

export async function viewExperiment(db: Database, id: string): Promise<ExperimentView> {
  return at(await withProgress(db, [await requireExperiment(db, id)]), 0);
}

export async function viewSystemRun(
  db: Database,
  systemRecipe: SystemRecipeName,
  id: string,
): Promise<ExperimentView> {
  const run = await findExperiment(db, id);
  if (run?.recipe !== systemRecipe)
    throw notFound(`${systemRecipe === "score" ? "submission" : systemRecipe} ${id}`);
  return at(await withProgress(db, [run]), 0);
}
