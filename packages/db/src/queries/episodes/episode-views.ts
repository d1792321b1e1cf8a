import { and, count, eq, getTableColumns, sql } from "drizzle-orm";
import { z } from "zod";
import { episodes } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";
import { eqIfGiven } from "../eq-if-given.ts";
import { cursorText, type Page, type PageRequest, readCursor, toPage } from "../page.ts";
import { stagesOf } from "../scheduling/stage-views.ts";

/** By the raw reward, whatever the protocol: the full reward, some of it, or none. */
export const episodeOutcomes = ["success", "partial", "failure"] as const;
export type EpisodeOutcome = (typeof episodeOutcomes)[number];

const outcome = sql<EpisodeOutcome>`case
  when ${episodes.reward} >= 1 then 'success'
  when ${episodes.reward} > 0 then 'partial'
  else 'failure' end`;

type EpisodeSummary = typeof episodes.$inferSelect & { outcome: EpisodeOutcome };

interface EpisodeFilter {
  stage?: string;
  task?: string;
  outcome?: EpisodeOutcome;
}

/** By stage, then task, then seed. */
export async function listExperimentEpisodes(
  db: Database,
  experimentId: string,
  request: EpisodeFilter & PageRequest,
): Promise<Page<EpisodeSummary & { stageTitle: string }>> {
  const own = stagesOf(db, experimentId);
  const last = readCursor(request.cursor, z.tuple([z.int32(), cursorText, z.int32()]));
  const rows = await db
    .select({
      ...getTableColumns(episodes),
      outcome,
      stageTitle: own.title,
      position: own.position,
    })
    .from(episodes)
    .innerJoin(own, eq(own.stageKey, episodes.stageKey))
    .where(
      and(
        eqIfGiven(episodes.stageKey, request.stage),
        eqIfGiven(episodes.task, request.task),
        request.outcome && eq(outcome, request.outcome),
        last &&
          sql`(${own.position}, ${episodes.task}, ${episodes.seed}) >
            (${last[0]}, ${last[1]}, ${last[2]})`,
      ),
    )
    .orderBy(own.position, episodes.task, episodes.seed)
    .limit(request.limit + 1);
  return toPage(rows, request.limit, (row) => [row.position, row.task, row.seed]);
}

/** How many episodes each of an experiment's stages has stored for each task. */
export function countExperimentEpisodes(
  db: Database,
  experimentId: string,
): Promise<{ stageKey: string; task: string; count: number }[]> {
  const own = stagesOf(db, experimentId);
  return db
    .select({ stageKey: episodes.stageKey, task: episodes.task, count: count() })
    .from(episodes)
    .innerJoin(own, eq(own.stageKey, episodes.stageKey))
    .groupBy(episodes.stageKey, episodes.task)
    .orderBy(episodes.task);
}

export async function findEpisodeSummary(
  db: Database,
  id: string,
): Promise<EpisodeSummary | undefined> {
  const [episode] = await db
    .select({ ...getTableColumns(episodes), outcome })
    .from(episodes)
    .where(eq(episodes.id, id));
  return episode;
}
