import { count, eq, inArray, type SQL, sql } from "drizzle-orm";
import { experimentStages, jobs, stages, type TimeSpan } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";
import { spansOfJob } from "./jobs.ts";

/** A stage as one experiment sees it, with its jobs summed up. */
export interface StageActivity {
  experimentId: string;
  key: string;
  scope: string;
  title: string;
  operation: string;
  reused: boolean;
  finished: boolean;
  jobCount: number;
  succeededJobs: number;
  runningJobs: number;
  failedJobs: number;
  /** The mean over its jobs, from 0 to 1. */
  jobProgress: number;
  /** When its jobs were at work. */
  spans: TimeSpan[];
}

const jobsThat = (status: (typeof jobs.$inferSelect)["status"]): SQL<number> =>
  sql`count(*) filter (where ${jobs.status} = ${status})`.mapWith(Number);

/** In the order in which each recipe asked for them. */
export async function listStageActivity(
  db: Database,
  experimentIds: readonly string[],
): Promise<StageActivity[]> {
  if (experimentIds.length === 0) return [];
  const { experimentId, stageKey, scope, title, reused, position } = experimentStages;
  return db
    .select({
      experimentId,
      key: stageKey,
      scope,
      title,
      operation: stages.operation,
      reused,
      finished: sql<boolean>`${stages.finishedAt} is not null`,
      jobCount: count(jobs.id),
      succeededJobs: jobsThat("succeeded"),
      runningJobs: jobsThat("running"),
      failedJobs: jobsThat("failed"),
      jobProgress: sql`coalesce(avg(
        case when ${jobs.status} = 'succeeded' then 1 else ${jobs.progress} end
      ), 0)`.mapWith(Number),
      spans: sql<
        TimeSpan[]
      >`jsonb_path_query_array(jsonb_agg(${spansOfJob}), 'strict $[*] ? (@.type() == "array")[*]')`,
    })
    .from(experimentStages)
    .innerJoin(stages, eq(stages.key, stageKey))
    .leftJoin(jobs, eq(jobs.stageKey, stageKey))
    .where(inArray(experimentId, experimentIds))
    .groupBy(experimentId, stageKey, title, stages.key)
    .orderBy(position);
}

/** A subquery of an experiment's stages, each once, even if its recipe asked for one twice. */
export function stagesOf(db: Database, experimentId: string) {
  const { stageKey, title, position } = experimentStages;
  return db
    .selectDistinctOn([stageKey], { stageKey, title, position })
    .from(experimentStages)
    .where(eq(experimentStages.experimentId, experimentId))
    .orderBy(stageKey, position)
    .as("own_stages");
}
