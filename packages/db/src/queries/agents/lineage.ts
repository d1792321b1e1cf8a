import type { OperationName } from "@tandem/core/experiments";
import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { experiments } from "../../schema/experiments.ts";
import { agentOrigins, type RunRecord } from "../../schema/lineage.ts";
import { models } from "../../schema/models.ts";
import { experimentStages, stages } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";
import type { Model } from "./models.ts";

/** The operations whose output names a new dataset. */
export const DATASET_OPERATIONS: OperationName[] = ["explore", "importDataset", "teach"];

/** A stage, as the first run that asked for it knew it. Null title and run: all such runs are deleted. */
interface Maker {
  key: string;
  operation: string;
  input: unknown;
  title: string | null;
  run: { id: string; name: string } | null;
}

/** Oldest first. */
function selectMakers(db: Database, condition: SQL | undefined): Promise<Maker[]> {
  return db
    .selectDistinctOn([stages.createdAt, stages.key], {
      key: stages.key,
      operation: stages.operation,
      input: stages.input,
      title: experimentStages.title,
      run: { id: experiments.id, name: experiments.name },
    })
    .from(stages)
    .leftJoin(experimentStages, eq(experimentStages.stageKey, stages.key))
    .leftJoin(experiments, eq(experiments.id, experimentStages.experimentId))
    .where(condition)
    .orderBy(stages.createdAt, stages.key, experiments.createdAt, experimentStages.position);
}

export type Ancestor = Model & { stage: Maker | null };

/** A model, its parent, and so on back to the first. */
export async function listAncestry(db: Database, modelId: string): Promise<Ancestor[]> {
  const rows = await db
    .select()
    .from(models)
    .where(
      sql`${models.id} in (
        with recursive line(id) as (
          select ${modelId}::text
          union select parent_id from ${models} as child join line using (id)
        ) select id from line)`,
    );
  const keys = rows.flatMap(({ stageKey }) => stageKey ?? []);
  const makers = await selectMakers(db, inArray(stages.key, keys));
  const lineOf = (id: string | null): Ancestor[] => {
    const model = rows.find((row) => row.id === id);
    if (!model) return [];
    const stage = makers.find(({ key }) => key === model.stageKey) ?? null;
    return [{ ...model, stage }, ...lineOf(model.parentId)];
  };
  return lineOf(modelId);
}

export async function findDatasetMaker(db: Database, id: string): Promise<Maker | undefined> {
  // As text, since PostgreSQL refuses to look into JSON that holds a NUL.
  const namesIt = sql`strpos(${stages.output}::text, ${JSON.stringify(id)}) > 0`;
  return (await selectMakers(db, and(inArray(stages.operation, DATASET_OPERATIONS), namesIt)))[0];
}

/** The run that registered an agent, also after that run's deletion. */
export async function findAgentOrigin(
  db: Database,
  agent: { id: string; experimentId: string | null },
): Promise<RunRecord | undefined> {
  if (agent.experimentId !== null) {
    return (await db.select().from(experiments).where(eq(experiments.id, agent.experimentId)))[0];
  }
  const [origin] = await db.select().from(agentOrigins).where(eq(agentOrigins.agentId, agent.id));
  return origin?.run;
}
