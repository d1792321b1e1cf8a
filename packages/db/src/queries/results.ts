import type { RegisteredAgent } from "@tandem/core/agent";
import type { Board, Publication } from "@tandem/core/lab";
import { suiteNames, suites } from "@tandem/core/suites";
import { putJson } from "../blobs.ts";
import { hashJson } from "../hash.ts";
import { results } from "../schema/index.ts";
import type { Database, Store } from "../store.ts";
import { getModel, joinExposures } from "./models.ts";

async function trainedOn(db: Database, { spec }: RegisteredAgent, board: Board): Promise<boolean> {
  const ids = [spec.planner, spec.grounder ?? [], spec.guidance?.critic ?? []].flat();
  const models = await Promise.all(ids.map((id) => getModel(db, id)));
  const { tasks, splits } = joinExposures(models.map(({ exposure }) => exposure));
  if (board.kind === "dataset") {
    return splits.some(({ dataset, split }) => dataset === board.dataset && split === board.split);
  }
  const suite = suiteNames.find((name) => name === board.suite);
  return suite !== undefined && suites[suite].some((task) => tasks.includes(task));
}

/** An experiment has one result for each scope, entrant and board. */
export async function publishResult(
  { db, blobs }: Store,
  experimentId: string,
  publication: Publication,
  scope = "",
): Promise<void> {
  const { entrant, board, headline, score, predictions, unrankedBecause } = publication;
  const agent = typeof entrant === "string" ? undefined : entrant;
  const boardKey = hashJson(board);
  await db
    .insert(results)
    .values({
      id: hashJson([experimentId, scope, agent?.id ?? entrant, boardKey]),
      boardKey,
      board,
      entrant: typeof entrant === "string" ? entrant : entrant.name,
      agentId: agent?.id,
      experimentId,
      headline,
      metrics: score.metrics,
      score: await putJson(blobs, score),
      predictions,
      unrankedBecause,
      trainedOnThese: agent !== undefined && (await trainedOn(db, agent, board)),
    })
    .onConflictDoNothing();
}
