import { advance } from "@tandem/core/agents";
import { InputError, messageOf } from "@tandem/core/common";
import { EnvironmentError, EpisodeStopped } from "@tandem/core/environments";
import type { Action } from "@tandem/core/gui";
import type { Turn } from "@tandem/core/serving";
import {
  endOutsideEpisode,
  findOutsideEpisode,
  recordProgress,
  withdrawOutsideEpisode,
} from "@tandem/db";
import { runtimeOf } from "../../environments/runtimes.ts";
import type { Answerer, RequestContext } from "../context.ts";
import type { OpenPage } from "../open-pages.ts";
import { turnOf, withdrawalText } from "../turn.ts";

const over = (): InputError => InputError.at("id", "the episode is over.");

async function play(
  id: string,
  action: Action,
  page: OpenPage,
  context: RequestContext,
): Promise<Turn> {
  const { store, worker, pages } = context;
  const row = await findOutsideEpisode(store.db, id);
  if (!row?.progress) throw over();
  const { steps, finalScreen: screen } = row.progress;
  const { maxSteps } = row;
  const next = await advance(page.environment, action, maxSteps - steps.length - 1).catch(
    async (error: unknown): ReturnType<typeof advance> => {
      // Any other failure counts against the agent, or breaking the page would undo a bad start.
      const isExcused = error instanceof EnvironmentError && runtimeOf(row.task).failsByItself;
      if (!isExcused && !(error instanceof EpisodeStopped))
        return {
          screen,
          done: true,
          end: { ending: "page-failed", reward: 0, failure: messageOf(error) },
        };
      await withdrawOutsideEpisode(store.db, id);
      await pages.close(id);
      throw error instanceof EpisodeStopped
        ? new EpisodeStopped(withdrawalText(error.reason))
        : new Error(withdrawalText(error.message));
    },
  );
  const progress = {
    ...row.progress,
    // The row is written whole at each step, and only a replay needs the earlier screens.
    steps: [...steps, { action, screen: row.kept ? screen : {}, refusal: next.refusal }],
    finalScreen: next.screen,
  };
  const { end } = next;
  const counts = end
    ? await endOutsideEpisode(store, row, { ...progress, ...end })
    : await recordProgress(store.db, id, { progress, worker, maxSteps });
  if (!counts) throw over();
  if (end) await pages.close(id);
  return turnOf(row, progress, end);
}

export const stepEpisode: Answerer<"stepEpisode"> = async ({ id, action }, context) => {
  const page = context.pages.get(id);
  if (!page) throw over();
  if (page.busy) throw InputError.at("id", "the episode's last step has not been answered yet.");
  page.busy = true;
  try {
    return await play(id, action, page, context);
  } finally {
    page.busy = false;
  }
};
