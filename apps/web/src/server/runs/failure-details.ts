import { type Episode, episodeSchema } from "@tandem/core/agents";
import { selectSplit } from "@tandem/core/experiments";
import { type Action, nameTarget, type Screen } from "@tandem/core/gui";
import { predictionSchema } from "@tandem/core/scoring";
import {
  findEpisodeSummary,
  findSteps,
  getDataset,
  getJson,
  getLines,
  type ResultView,
  type Store,
} from "@tandem/db";
import type { Failure } from "./failures.ts";

interface Move {
  action?: Action | null;
  screen?: Screen;
}

function actionsOf(taken: Move = {}, due: Move = {}): Partial<Failure> {
  const targetOf = ({ action, screen }: Move): string | null =>
    action && screen ? nameTarget(action, screen) : null;
  return {
    action: taken.action ?? null,
    target: targetOf(taken),
    expected: due.action ?? null,
    expectedTarget: targetOf(due),
  };
}

async function readEpisode({ db, blobs }: Store, id: string | null): Promise<Episode | undefined> {
  const row = id === null ? undefined : await findEpisodeSummary(db, id);
  return row && getJson(blobs, row.blob, episodeSchema);
}

const wordsOnly = predictionSchema.pick({ episode: true, index: true, output: true, error: true });

/** Adds what takes longer to read: each one's action, the one that was due, and what the model wrote. */
export async function withDetails(
  store: Store,
  { board, predictions }: ResultView,
  failures: Failure[],
): Promise<Failure[]> {
  if (failures.length === 0) return failures;
  if (board.kind === "suite") {
    const detailed: Failure[] = [];
    // One at a time, since an episode on a large page takes megabytes.
    for (const failure of failures) {
      const { step, referenceStep } = failure;
      const played = await readEpisode(store, failure.episode);
      const due =
        referenceStep === null
          ? undefined
          : (await readEpisode(store, failure.reference))?.steps[referenceStep];
      const actions = actionsOf(played?.steps.at(step ?? -1), due);
      detailed.push({ ...failure, ...actions, reason: played?.reason });
    }
    return detailed;
  }

  const keyOf = ({ cluster, id }: Failure) => ({ episode: cluster, index: Number(id) });
  const dataset = await getDataset(store.db, board.dataset);
  const shards = dataset.manifest.splits[selectSplit(dataset, board.split, "testing").split] ?? [];
  const stepOf = await findSteps(store.blobs, shards, failures.map(keyOf));
  const lines = predictions === null ? [] : await getLines(store.blobs, predictions, wordsOnly);
  const words = new Map(lines.map(({ episode, index, ...said }) => [`${index}/${episode}`, said]));
  return failures.map((failure) => {
    const step = stepOf(keyOf(failure));
    return {
      ...failure,
      instruction: step?.instruction ?? null,
      ...actionsOf({ action: failure.action, screen: step?.screen }, step),
      ...words.get(`${failure.id}/${failure.cluster}`),
    };
  });
}
