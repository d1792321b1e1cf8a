import { agentSpecSchema } from "@tandem/core/agents";
import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { canonicalJson } from "../../hash.ts";
import { experiments } from "../../schema/experiments.ts";
import { agents } from "../../schema/models.ts";
import { entries } from "../../schema/outside.ts";
import { experimentStages, stages } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";
import { toAgent } from "../agents/agents.ts";

interface Player {
  /** An outside agent has no version. Null where nobody with a name played, as in exploring. */
  agent: { name: string; version: number | null } | null;
  /** Null for an outside agent's practice, which belongs to no run. */
  stageTitle: string | null;
}

const playedBy = z.object({ agent: agentSpecSchema });

/**
 * Who played a stage's episodes. Runs share stages, and agents may share their models, so the names
 * are those of the given run, or else of the first that asked for the stage.
 */
export async function findPlayer(
  db: Database,
  stageKey: string,
  experimentId?: string,
): Promise<Player> {
  const ties = await db
    .select({
      id: experiments.id,
      pinned: experiments.inputs,
      title: experimentStages.title,
      input: stages.input,
    })
    .from(experimentStages)
    .innerJoin(stages, eq(stages.key, experimentStages.stageKey))
    .innerJoin(experiments, eq(experiments.id, experimentStages.experimentId))
    .where(eq(stages.key, stageKey))
    .orderBy(experiments.createdAt, experimentStages.position);
  const run = ties.find(({ id }) => id === experimentId) ?? ties[0];
  const stageTitle = run?.title ?? null;
  const spec = playedBy.safeParse(run?.input).data?.agent;
  if (!run || !spec) {
    const [entry] = await db
      .select({ name: entries.name })
      .from(entries)
      .where(eq(sql`${entries.id}::text`, stageKey));
    return { stageTitle, agent: entry ? { ...entry, version: null } : null };
  }
  const rows = await db.select().from(agents).where(eq(agents.plannerId, spec.planner));
  const agent = rows
    .filter(
      (row) => row.experimentId === run.id || run.pinned.agents.some(([, id]) => id === row.id),
    )
    .map(toAgent)
    .find((each) => canonicalJson(each.spec) === canonicalJson(spec));
  return { stageTitle, agent: agent ?? null };
}
