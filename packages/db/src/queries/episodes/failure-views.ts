import { agentSpecSchema } from "@tandem/core/agents";
import { type Diagnosis, diagnose, type ItemKey } from "@tandem/core/scoring";
import { and, eq, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { z } from "zod";
import { canonicalJson } from "../../hash.ts";
import type { results } from "../../schema/results.ts";
import { episodes, experimentStages, stages } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";
import { getAgent } from "../agents/agents.ts";

interface PlayedItem {
  id: string;
  instruction: string;
}

const playSchema = z.object({
  agent: agentSpecSchema,
  screenshots: z.boolean(),
  retry: z.object({ attempts: z.number(), reflect: z.boolean() }).optional(),
});

const keyOf = ({ cluster, id }: ItemKey): string => `${id}/${cluster}`;

/**
 * Looks up the episode behind each item of a result on a suite. They are those of the run's stage in
 * which this agent played these very items. A result that no stage played has none.
 */
export async function findPlayedItems(
  db: Database,
  result: Pick<typeof results.$inferSelect, "experimentId" | "agentId" | "board">,
  items: readonly ItemKey[],
): Promise<(item: ItemKey) => PlayedItem | undefined> {
  const { experimentId, agentId, board } = result;
  if (board.kind !== "suite") return () => undefined;
  const spec = agentId && canonicalJson((await getAgent(db, agentId)).spec);
  const asked = await db
    .select({ key: stages.key, input: stages.input })
    .from(experimentStages)
    .innerJoin(stages, eq(stages.key, experimentStages.stageKey))
    .where(eq(experimentStages.experimentId, experimentId));
  const fitting = asked.flatMap(({ key, input }) => {
    if (!spec) return [{ key, screenshots: true }];
    const { data: play } = playSchema.safeParse(input);
    const { attempts = 1, reflect = true } = play?.retry ?? {};
    const fits = play && canonicalJson(play.agent) === spec && attempts === board.attempts;
    return fits && reflect ? [{ key, screenshots: play.screenshots }] : [];
  });

  for (const { key } of fitting.sort((a, b) => Number(b.screenshots) - Number(a.screenshots))) {
    const { id, task, seed, instruction } = episodes;
    const rows = await db
      .select({ id, task, seed, instruction })
      .from(episodes)
      .where(eq(episodes.stageKey, key));
    const played = new Map(
      rows.map((row) => [keyOf({ cluster: row.task, id: `${row.seed}` }), row]),
    );
    if (played.size === items.length && items.every((item) => played.has(keyOf(item)))) {
      return (item) => played.get(keyOf(item));
    }
  }
  return () => undefined;
}

interface DiagnosedEpisode extends Diagnosis {
  /** The id of the shortest episode in this lab that solved the same task and seed. */
  reference: string | null;
}

/** Why these episodes failed, by their ids. */
export async function diagnoseEpisodes(
  db: Database,
  ids: readonly string[],
): Promise<Map<string, DiagnosedEpisode>> {
  const solved = alias(episodes, "solved");
  const reference = db
    .select({ id: solved.id, trace: solved.trace })
    .from(solved)
    .where(
      and(
        eq(solved.task, episodes.task),
        eq(solved.seed, episodes.seed),
        eq(solved.instruction, episodes.instruction),
        sql`${solved.reward} >= 1`,
      ),
    )
    // The shortest has the fewest steps that did not matter.
    .orderBy(solved.stepCount, solved.createdAt)
    .limit(1)
    .as("reference");
  const rows = await db
    .select({
      id: episodes.id,
      trace: episodes.trace,
      referenceId: reference.id,
      referenceTrace: reference.trace,
    })
    .from(episodes)
    .leftJoinLateral(reference, sql`true`)
    .where(sql`${episodes.id} = any(${sql.param(ids)})`);
  return new Map(
    rows.map(({ id, trace, referenceId, referenceTrace }) => [
      id,
      { ...diagnose(trace, referenceTrace ?? undefined), reference: referenceId },
    ]),
  );
}
