import { pngDataUrl } from "@tandem/core/serving";
import { findOutsideEpisode, noteWithdrawal, recordProgress } from "@tandem/db";
import { LiveEnvironment } from "../../environments/live.ts";
import type { Answerer } from "../context.ts";
import { turnOf, withdrawalText } from "../turn.ts";

/** How long to wait for a site that runs one episode at a time. */
const TURN_MS = 30_000;
const WITHDRAWN = "The episode was withdrawn before its page had opened.";

export const openEpisode: Answerer<"openEpisode"> = async ({ id, screenshots }, context) => {
  const { store, runner, worker, logger, pages } = context;
  const row = await findOutsideEpisode(store.db, id);
  if (!row) throw new Error(WITHDRAWN);
  const saveScreenshot = async (image: Uint8Array): Promise<string> =>
    row.kept ? store.blobs.put(image) : pngDataUrl(image);
  const environment = new LiveEnvironment({
    store,
    chromium: runner.chromium,
    config: runner.config,
    log: (line) => logger.info(line),
    saveScreenshot: screenshots ? saveScreenshot : undefined,
    waitMs: TURN_MS,
    onStopped: ({ reason }) =>
      noteWithdrawal(store.db, id, withdrawalText(reason)).catch((error: unknown) =>
        logger.error({ err: error }, "The database failed"),
      ),
  });
  try {
    const { task, seed, protocol } = row;
    const {
      instruction,
      screen,
      maxSteps = row.maxSteps,
    } = await environment.reset(task, seed, protocol);
    const progress = { task, seed, instruction, steps: [], finalScreen: screen };
    const isWanted = await recordProgress(store.db, id, { progress, worker, maxSteps });
    if (!isWanted) throw new Error(WITHDRAWN);
    pages.set(id, { environment, busy: false });
    return turnOf({ ...row, maxSteps }, progress);
  } catch (error) {
    await environment.close();
    throw error;
  }
};
