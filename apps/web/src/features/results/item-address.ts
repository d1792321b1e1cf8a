import type { DetailedResult } from "#server/runs/result-view.ts";
import { datasetAddress, withQuery } from "#ui/address.ts";

/** Where one of a result's items can be seen: a dataset's step with its prediction, or a task's episodes. */
export function itemAddress(
  { id, board, experimentId }: Pick<DetailedResult, "id" | "board" | "experimentId">,
  episodeOrTask: string,
  index: string,
): string {
  if (board.kind === "suite") {
    return withQuery(`/experiments/${experimentId}/episodes`, { task: episodeOrTask });
  }
  const query = { split: board.split, episode: episodeOrTask, index, result: id };
  return withQuery(`${datasetAddress(board.dataset)}/steps`, query);
}
