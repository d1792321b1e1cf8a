import { type Software, systemRecipeNames } from "@tandem/core/experiments";
import { limitIn } from "@tandem/core/llm";
import type { Metrics } from "@tandem/core/scoring";
import { and, eq, inArray, ne, notInArray, sql } from "drizzle-orm";
import { canonicalJson } from "../../hash.ts";
import { datasets } from "../../schema/datasets.ts";
import { experiments } from "../../schema/experiments.ts";
import { experimentStages } from "../../schema/stages.ts";
import { suiteVersions, workerSuites } from "../../schema/suites.ts";
import type { Database, Store } from "../../store.ts";
import { currentName } from "../names/name-states.ts";
import { renewJobs } from "../scheduling/stages.ts";
import { addLog } from "./logs.ts";

export type Experiment = typeof experiments.$inferSelect;

/** For a query on experiments: the present name of the dataset or suite that each works on. */
export const targetName = sql<string | null>`coalesce(
  (select title from ${datasets} as named where named.id = ${experiments}.target_id),
  (select name from ${suiteVersions} as named where named.id = ${experiments}.target_id),
  (select name from ${workerSuites} as named where named.id = ${experiments}.target_id),
  ${experiments}.target_id)`;

export const isUnfinished = inArray(experiments.status, ["queued", "running"]);

/**
 * The run is stored, so an error now would have its sender submit it twice. Workers send it again
 * themselves, and report a queue that stays down.
 */
export function callWorkers(queues: Store["queues"], id: string): Promise<void> {
  return queues.send("experiments", [id]).catch(() => undefined);
}

export async function findExperiment(db: Database, id: string): Promise<Experiment | undefined> {
  const [experiment] = await db.select().from(experiments).where(eq(experiments.id, id));
  return experiment;
}

export function stageKeysOf(db: Database, experimentId: string) {
  return db
    .select({ key: experimentStages.stageKey })
    .from(experimentStages)
    .where(eq(experimentStages.experimentId, experimentId));
}

/** Imports and submissions do not count. */
export async function hasExperiments(db: Database): Promise<boolean> {
  return (await db.$count(experiments, notInArray(experiments.recipe, [...systemRecipeNames]))) > 0;
}

/** Marks it as running. Returns nothing when it has been cancelled or has finished meanwhile. */
export async function startExperiment(db: Database, id: string): Promise<Experiment | undefined> {
  const [experiment] = await db
    .update(experiments)
    .set({ status: "running", startedAt: sql`coalesce(${experiments.startedAt}, now())` })
    .where(and(eq(experiments.id, id), isUnfinished))
    .returning();
  return experiment;
}

export async function recordSoftware(
  db: Database,
  { id, software: known }: Experiment,
  software: Software,
): Promise<void> {
  if (known.some((each) => canonicalJson(each) === canonicalJson(software))) return;
  await db
    .update(experiments)
    .set({ software: [...known, software] })
    .where(eq(experiments.id, id));
}

type ExperimentEnd =
  | { status: "succeeded"; agent: string | null; metrics: Metrics }
  | { status: "failed"; error: string }
  | { status: "cancelled" };

/** False when it had already ended. Workers drop the jobs of an ended experiment within a second. */
export function endExperiment(db: Database, id: string, end: ExperimentEnd): Promise<boolean> {
  return db.transaction(async (transaction) => {
    const name = end.status === "succeeded" && end.agent;
    const agent = name ? currentName("agent", name, experiments.createdAt) : undefined;
    const rows = await transaction
      .update(experiments)
      .set({ ...end, agent, finishedAt: sql`now()` })
      .where(and(eq(experiments.id, id), isUnfinished))
      .returning({ id: experiments.id });
    if (rows.length === 0) return false;
    if (end.status === "failed")
      await addLog(transaction, id, limitIn(end.error) ? "info" : "error", end.error);
    else
      await addLog(transaction, id, "info", end.status === "cancelled" ? "Cancelled" : "Finished");
    return true;
  });
}

/**
 * Queues a failed or cancelled experiment again; finished stages are kept. False for any other,
 * and for an import, whose files went when it ended.
 */
export async function resumeExperiment({ db, queues }: Store, id: string): Promise<boolean> {
  const pausedSeconds = sql`case when ${experiments.startedAt} is null then 0
    else ${experiments.pausedSeconds} + extract(epoch from now() - ${experiments.finishedAt}) end`;
  const resumed = await db.transaction(async (transaction) => {
    const rows = await transaction
      .update(experiments)
      .set({
        status: "queued",
        error: null,
        finishedAt: null,
        archived: false,
        attempts: 0,
        pausedSeconds,
      })
      .where(
        and(
          eq(experiments.id, id),
          inArray(experiments.status, ["failed", "cancelled"]),
          ne(experiments.recipe, "import"),
        ),
      )
      .returning({ id: experiments.id });
    if (rows.length === 0) return false;
    await renewJobs(transaction, stageKeysOf(transaction, id));
    await addLog(transaction, id, "info", "Resumed");
    return true;
  });
  if (resumed) await callWorkers(queues, id);
  return resumed;
}
