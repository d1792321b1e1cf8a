import { InputError, messageOf } from "@tandem/core/common";
import {
  EnvironmentError,
  EpisodeStopped,
  ownTaskOf,
  type Transition,
} from "@tandem/core/environments";
import type { Action } from "@tandem/core/gui";
import type { Turn } from "@tandem/core/serving";
import {
  endOutsideEpisode,
  findOutsideEpisode,
  recordProgress,
  withdrawOutsideEpisode,
} from "@tandem/db";
import type { Answerer, RequestContext } from "../context.ts";
import type { OpenPage } from "../open-pages.ts";
import { type End, turnOf, withdrawalText } from "../turn.ts";

const over = (): InputError => InputError.at("id", "the episode is over.");

function endOf(
  { reward, failure }: Transition,
  action: Action,
  stepsLeft: number,
): End | undefined {
  if (failure !== undefined) return { ending: "page-failed", reward: 0, failure };
  if (reward !== undefined) return { ending: "checked", reward };
  if (action.type === "finish") return { ending: "finished", reward: 0 };
  return stepsLeft > 0 ? undefined : { ending: "step-limit", reward: 0 };
}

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
  const transition: Transition = await page.environment
    .step(action)
    .catch(async (error: unknown) => {
      // Any other failure counts against the agent, or breaking the page would undo a bad start.
      const isSiteFault = error instanceof EnvironmentError && ownTaskOf(row.task) !== undefined;
      if (!isSiteFault && !(error instanceof EpisodeStopped))
        return { screen, failure: messageOf(error) };
      await withdrawOutsideEpisode(store.db, id);
      await pages.close(id);
      throw error instanceof EpisodeStopped
        ? new EpisodeStopped(withdrawalText(error.reason))
        : new Error(withdrawalText(error.message));
    });
  const progress = {
    ...row.progress,
    steps: [...steps, { action, screen, refusal: transition.refusal }],
    finalScreen: transition.screen,
  };
  const { maxSteps } = row;
  const end = endOf(transition, action, maxSteps - progress.steps.length);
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
