import { type SQL, sql } from "drizzle-orm";
import { workers } from "../../schema/stages.ts";
import type { Store } from "../../store.ts";
import { failOutsideEpisodesOf } from "../episodes/outside-episodes.ts";
import { failTasksOf } from "../tasks/tasks.ts";

/** Long enough for a worker to announce itself again after an outage of the database. */
const SILENT_SECONDS = 30;

/** Ends the tasks and episodes whose pages were lost with a worker's browser process. */
export async function failPagesOf(store: Store, worker: string, cause: string): Promise<void> {
  await failPages(store, (column) => sql`${column} = ${worker}`, cause);
}

export async function failPagesOfDeadWorkers(store: Store): Promise<void> {
  const living = sql`select id from ${workers} where seen_at > now() - ${SILENT_SECONDS} * interval '1 second'`;
  await failPages(store, (column) => sql`${column} not in (${living})`, "Its worker died.");
}

async function failPages(store: Store, picks: (worker: SQL) => SQL, cause: string): Promise<void> {
  await failTasksOf(store.db, picks, cause);
  await failOutsideEpisodesOf(store, picks, cause);
}
