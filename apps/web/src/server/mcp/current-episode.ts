import { InputError } from "@tandem/core/common";
import { listOpenEpisodeIds } from "@tandem/db";
import { conflict } from "../api/errors.ts";
import type { ToolContext } from "./tool.ts";

// Playwright's tools name no page, and MCP has no sessions, so a token stands for its browser.
// A lab has one web process. If that starts again, a client can still name its episode.
const startedBy = new Map<string, Set<string>>();

/** Those that this token has started over MCP, and that are not over. */
async function openEpisodes({ store, caller }: ToolContext): Promise<Set<string>> {
  const started = startedBy.get(caller.id) ?? new Set();
  startedBy.set(caller.id, started);
  const ids = [...started];
  const open = await listOpenEpisodeIds(store.db, ids);
  for (const id of ids) if (!open.includes(id)) started.delete(id);
  return started;
}

export async function noteStarted(context: ToolContext, id: string): Promise<void> {
  (await openEpisodes(context)).add(id);
}

/** The episode that a call is meant for. It never guesses among several. */
export async function episodeMeant(context: ToolContext, named?: string): Promise<string> {
  if (named !== undefined) return named;
  const open = [...(await openEpisodes(context))];
  const [only] = open;
  if (only === undefined) throw conflict("No episode is open. Call start_episode.");
  if (open.length === 1) return only;
  throw InputError.at(
    "episode",
    `is needed, since this token has ${open.length} episodes open: ${open.join(", ")}. The last is the newest, and browser_close leaves one.`,
  );
}
