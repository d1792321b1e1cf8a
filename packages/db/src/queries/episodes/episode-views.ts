import { and, count, eq, getTableColumns, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { z } from "zod";
import { episodes } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";
import { eqIfGiven } from "../eq-if-given.ts";
import {
  cursorText,
  orderOf,
  type Page,
  type PageRequest,
  pageByOffset,
  readCursor,
  type Sort,
  toPage,
} from "../page.ts";
import { stagesOf } from "../scheduling/stage-views.ts";

/** By the raw reward, whatever the protocol: the full reward, some of it, or none. */
export const episodeOutcomes = ["success", "partial", "failure"] as const;
export type EpisodeOutcome = (typeof episodeOutcomes)[number];

const outcome = sql<EpisodeOutcome>`case
  when ${episodes.reward} >= 1 then 'success'
  when ${episodes.reward} > 0 then 'partial'
  else 'failure' end`;

type EpisodeSummary = typeof episodes.$inferSelect & { outcome: EpisodeOutcome };

export const episodeSortKeys = ["instruction", "outcome", "task", "seed", "stepCount"] as const;

interface EpisodeChoice {
  stage?: string;
  task?: string;
  outcome?: EpisodeOutcome;
  sort?: Sort<(typeof episodeSortKeys)[number]>;
}

const isChosen = (choice: EpisodeChoice): SQL | undefined =>
  and(
    eqIfGiven(episodes.stageKey, choice.stage),
    eqIfGiven(episodes.task, choice.task),
    choice.outcome && eq(outcome, choice.outcome),
  );

/** By what was asked for, then by stage, task and seed. */
function episodeOrder({ sort }: EpisodeChoice, position: SQLWrapper): SQL {
  const { instruction, reward, task, seed, stepCount } = episodes;
  const values = { instruction, outcome: reward, task, seed, stepCount };
  return sql.join([...(sort ? [orderOf(sort, values)] : []), position, task, seed], sql`, `);
}

export async function listExperimentEpisodes(
  db: Database,
  experimentId: string,
  request: EpisodeChoice & PageRequest,
): Promise<Page<EpisodeSummary & { stageTitle: string }>> {
  const { sort, cursor, limit } = request;
  const own = stagesOf(db, experimentId);
  const last = sort ? undefined : readCursor(cursor, z.tuple([z.int32(), cursorText, z.int32()]));
  const query = db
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
        isChosen(request),
        last &&
          sql`(${own.position}, ${episodes.task}, ${episodes.seed}) >
            (${last[0]}, ${last[1]}, ${last[2]})`,
      ),
    )
    .orderBy(episodeOrder(request, own.position));
  if (sort) return pageByOffset(query, request);
  return toPage(await query.limit(limit + 1), limit, (row) => [row.position, row.task, row.seed]);
}

/** The id of the episode that follows one in that list, of which it need not itself be part. */
export async function findNextEpisode(
  db: Database,
  experimentId: string,
  episodeId: string,
  choice: EpisodeChoice,
): Promise<string | null> {
  const own = stagesOf(db, experimentId);
  const order = episodeOrder(choice, own.position);
  const next = sql<string | null>`lead(${episodes.id}) over (order by ${order})`;
  const listed = db
    .select({ id: episodes.id, next: next.as("next") })
    .from(episodes)
    .innerJoin(own, eq(own.stageKey, episodes.stageKey))
    .where(or(eq(episodes.id, episodeId), isChosen(choice) ?? sql`true`))
    .as("listed");
  const [row] = await db.select().from(listed).where(eq(listed.id, episodeId));
  return row?.next ?? null;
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
