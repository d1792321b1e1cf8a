import { isFinished, type SystemRecipeName } from "@tandem/core/experiments";
import { desc, eq, inArray, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { usage } from "../../schema/endpoints.ts";
import { curvePoints, experiments } from "../../schema/experiments.ts";
import { agentOrigins } from "../../schema/lineage.ts";
import { agents, models } from "../../schema/models.ts";
import { results, shares } from "../../schema/results.ts";
import { experimentStages, stages } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";
import { deleteExperiment } from "../runs/deletion.ts";
import { type Dependant, type Removal, some } from "./asset.ts";

/** As text, since PostgreSQL refuses to look into JSON that holds a NUL. */
export function mentions(document: SQLWrapper, ids: readonly string[]): SQL {
  const patterns = ids.map((id) => `%"${id.replace(/[\\%_]/g, "\\$&")}"%`);
  return sql`${document}::text like any(${sql.param(patterns)})`;
}

/** The models with these ids or trained on these datasets, and all that were trained from those. */
async function listDescendants(db: Database, ids: string[]): Promise<string[]> {
  const rows = await db
    .select({ id: models.id })
    .from(models)
    .where(
      sql`${models.id} in (
        with recursive line(id) as (
          select id from ${models} as root where array[id, dataset_id] && ${sql.param(ids)}::text[]
          union select child.id from ${models} as child join line on child.parent_id = line.id
        ) select id from line)`,
    );
  return rows.map(({ id }) => id);
}

function listRunsNaming(db: Database, ids: string[]) {
  const throughStages = db
    .select({ id: experimentStages.experimentId })
    .from(experimentStages)
    .innerJoin(stages, eq(stages.key, experimentStages.stageKey))
    .where(or(mentions(stages.input, ids), mentions(stages.output, ids)));
  const throughResults = db
    .select({ id: results.experimentId })
    .from(results)
    .where(or(inArray(sql`${results.agentId}::text`, ids), mentions(results.board, ids)));
  const makers = db
    .select({ id: agents.experimentId })
    .from(agents)
    .where(inArray(sql`${agents.id}::text`, ids));
  const { id, name, recipe, status, inputs, settings } = experiments;
  return db
    .select({ id, name, recipe, status })
    .from(experiments)
    .where(
      or(
        mentions(inputs, ids),
        mentions(settings, ids),
        ...[throughStages, throughResults, makers].map((runs) => inArray(id, runs)),
      ),
    )
    .orderBy(desc(experiments.createdAt));
}

async function listAgentsNeeding(db: Database, ids: string[]): Promise<Dependant[]> {
  const origins = db
    .select({ id: agentOrigins.agentId })
    .from(agentOrigins)
    .where(mentions(agentOrigins.run, ids));
  const rows = await db
    .select()
    .from(agents)
    .where(
      or(
        inArray(agents.plannerId, ids),
        inArray(agents.grounderId, ids),
        mentions(agents.guidance, ids),
        inArray(agents.id, origins),
      ),
    )
    .orderBy(agents.name, agents.version);
  return rows
    .filter(({ id }) => !ids.includes(id))
    .map(({ id, name, version }) => ({ kind: "agent", id, name: `${name}@${version}` }));
}

/**
 * Finds all that names these datasets, models, suites or agents, by their ids. Runs and agents
 * depend on them, but for ended runs of the `own` recipe, which serve nothing else. Those go, with
 * what deleted runs have left behind.
 */
export async function traceRemoval(
  db: Database,
  given: string[],
  own?: { recipe: SystemRecipeName; noun: string },
): Promise<Removal> {
  const modelIds = await listDescendants(db, given);
  const ids = [...new Set([...given, ...modelIds])];
  const runs = await listRunsNaming(db, ids);
  const ownRuns = runs.filter(({ recipe, status }) => recipe === own?.recipe && isFinished(status));
  const otherRuns = runs
    .filter((run) => !ownRuns.includes(run))
    .map(({ id, name }): Dependant => ({ kind: "run", id, name }));
  const isShare = mentions(shares.board, ids);
  return {
    dependants: [...otherRuns, ...(await listAgentsNeeding(db, ids))],
    removes: [
      ...(own ? some(ownRuns.length, own.noun) : []),
      ...some(ids.length - given.length, "model", " trained from it"),
      ...some(await db.$count(shares, isShare), "public link", " to its boards"),
    ],
    async carryOut() {
      for (const { id } of ownRuns) await deleteExperiment(db, id);
      // Or a new run would be handed the id of something that is gone.
      const gone = await db
        .delete(stages)
        .where(mentions(stages.output, ids))
        .returning({ key: stages.key });
      const keys = gone.map(({ key }) => key);
      await db.delete(curvePoints).where(inArray(curvePoints.owner, keys));
      await db.delete(shares).where(isShare);
      await db.delete(usage).where(inArray(usage.modelId, modelIds));
      await db.delete(models).where(inArray(models.id, modelIds));
    },
  };
}
