import {
  and,
  count,
  eq,
  inArray,
  ne,
  not,
  notExists,
  notInArray,
  type SQL,
  sql,
} from "drizzle-orm";
import { curvePoints, experiments } from "../../schema/experiments.ts";
import { agentOrigins } from "../../schema/lineage.ts";
import { agents, models } from "../../schema/models.ts";
import { results } from "../../schema/results.ts";
import { episodes, experimentStages, stages } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";
import { DATASET_OPERATIONS } from "../agents/lineage.ts";
import { isUnfinished, stageKeysOf } from "./experiments.ts";

/** What goes with a run, besides its log, curves and reports, and what outlives it. */
export interface Deletion {
  removes: { results: number; rankedResults: number; stages: number; episodes: number };
  keeps: { agents: string[]; stages: number };
}

/** The run's stages that no other run has asked for, and that are in no model's or dataset's lineage. */
function goesWith(db: Database, experimentId: string): SQL | undefined {
  const sharers = db
    .select({ id: experimentStages.experimentId })
    .from(experimentStages)
    .where(
      and(
        eq(experimentStages.stageKey, stages.key),
        ne(experimentStages.experimentId, experimentId),
      ),
    );
  return and(
    inArray(stages.key, stageKeysOf(db, experimentId)),
    notExists(sharers),
    notExists(db.select({ id: models.id }).from(models).where(eq(models.stageKey, stages.key))),
    notInArray(stages.operation, DATASET_OPERATIONS),
  );
}

export async function describeDeletion(db: Database, id: string): Promise<Deletion> {
  const going = await db
    .select({ episodes: count(episodes.id) })
    .from(stages)
    .leftJoin(episodes, eq(episodes.stageKey, stages.key))
    .where(goesWith(db, id))
    .groupBy(stages.key);
  const scores = await db
    .select({ unrankedBecause: results.unrankedBecause })
    .from(results)
    .where(eq(results.experimentId, id));
  const made = await db
    .select({ name: agents.name, version: agents.version })
    .from(agents)
    .where(eq(agents.experimentId, id))
    .orderBy(agents.name);
  const stageCount = await db.$count(stages, inArray(stages.key, stageKeysOf(db, id)));
  return {
    removes: {
      results: scores.length,
      rankedResults: scores.filter(({ unrankedBecause }) => unrankedBecause === null).length,
      stages: going.length,
      episodes: going.reduce((total, stage) => total + stage.episodes, 0),
    },
    keeps: {
      agents: made.map(({ name, version }) => `${name}@${version}`),
      stages: stageCount - going.length,
    },
  };
}

/** Returns nothing, and removes nothing, unless the run has ended. Blobs stay: others may name them. */
export function deleteExperiment(db: Database, id: string): Promise<Deletion | undefined> {
  return db.transaction(async (transaction) => {
    // Or another run could take up a stage between the check that none shares it and its removal.
    await transaction.execute(sql`lock table ${stages} in share row exclusive mode`);
    const { name, recipe, settings, inputs, software } = experiments;
    const [run] = await transaction
      .select({ name, recipe, settings, inputs, software })
      .from(experiments)
      .where(and(eq(experiments.id, id), not(isUnfinished)))
      .for("update");
    if (!run) return undefined;
    const deletion = await describeDeletion(transaction, id);

    const made = await transaction
      .select({ agentId: agents.id })
      .from(agents)
      .where(eq(agents.experimentId, id));
    if (made.length > 0) {
      await transaction.insert(agentOrigins).values(made.map((agent) => ({ ...agent, run })));
    }
    const gone = await transaction
      .delete(stages)
      .where(goesWith(transaction, id))
      .returning({ key: stages.key });
    const owners = [id, ...gone.map(({ key }) => key)];
    await transaction.delete(curvePoints).where(inArray(curvePoints.owner, owners));
    await transaction.delete(experiments).where(eq(experiments.id, id));
    return deletion;
  });
}
