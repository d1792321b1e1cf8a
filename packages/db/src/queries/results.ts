import type { RegisteredAgent } from "@tandem/core/agent";
import { knownFigures, type Publication, type Sight } from "@tandem/core/lab";
import { suiteNames, suites } from "@tandem/core/suites";
import { putJson } from "../blobs.ts";
import { hashJson } from "../hash.ts";
import { results } from "../schema/index.ts";
import type { Database, Store } from "../store.ts";
import { offerFigures } from "./figures.ts";
import { findLeaderboard } from "./leaderboards.ts";
import { getModel, joinExposures, type Model } from "./models.ts";

type Conditions = Pick<
  typeof results.$inferSelect,
  "saw" | "trainedOnThese" | "cost" | "secondsPerStep" | "declared"
>;

function modelsOf(db: Database, { spec }: RegisteredAgent): Promise<Model[]> {
  const ids = [spec.planner, spec.grounder ?? [], spec.guidance?.critic ?? []].flat();
  return Promise.all(ids.map((id) => getModel(db, id)));
}

/** Only a compact model starts from nothing. What any other had learned before is unknown. */
function trainedOn(models: readonly Model[], { board, tasks }: Publication): boolean | null {
  const learned = joinExposures(models.map(({ exposure }) => exposure));
  const otherwise = models.every(({ backend }) => backend === "compact") ? false : null;
  if (board.kind === "dataset") {
    const { dataset, split } = board;
    return (
      learned.splits.some((each) => each.dataset === dataset && each.split === split) || otherwise
    );
  }
  const builtIn = suiteNames.find((name) => name === board.suite);
  const played = tasks ?? (builtIn ? suites[builtIn] : []);
  return played.some((task) => learned.tasks.includes(task)) || otherwise;
}

/** What the lab knows for itself comes before what a sender declares. */
async function conditionsOf(db: Database, publication: Publication): Promise<Conditions> {
  const { entrant, effort: { cost = null, secondsPerStep = null } = {} } = publication;
  if (typeof entrant !== "string") {
    const models = await modelsOf(db, entrant);
    const saw: Sight[] = [];
    if (models.some(({ needs }) => needs.image)) saw.push("pixels");
    if (models.some(({ needs }) => needs.elements)) saw.push("elements");
    return {
      saw,
      trainedOnThese: trainedOn(models, publication),
      cost,
      secondsPerStep,
      declared: {},
    };
  }
  const declared = { ...publication.declared };
  if (cost !== null) delete declared.cost;
  if (secondsPerStep !== null) delete declared.secondsPerStep;
  return {
    saw: declared.saw ? [...new Set(declared.saw)] : null,
    trainedOnThese: declared.trainedOnThese ?? null,
    cost: declared.cost ?? cost,
    secondsPerStep: declared.secondsPerStep ?? secondsPerStep,
    declared,
  };
}

/** Returns its board's key. An experiment has one result for each scope, entrant and board. */
export async function saveResult(
  { db, blobs }: Store,
  experimentId: string,
  publication: Publication,
  scope = "",
): Promise<string> {
  const { entrant, board, headline, score, predictions, unrankedBecause } = publication;
  const agent = typeof entrant === "string" ? undefined : entrant;
  const boardKey = hashJson(board);
  await offerFigures(db, boardKey, knownFigures(board));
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
      breakdowns: score.breakdowns,
      counts: "counts" in score ? score.counts : null,
      warnings: "warnings" in score ? score.warnings : [],
      score: await putJson(blobs, score),
      predictions,
      unrankedBecause,
      ...(await conditionsOf(db, publication)),
    })
    .onConflictDoNothing();
  return boardKey;
}

/** Also works out the board's ties, so that its next reader does not wait for them. */
export async function publishResult(
  store: Store,
  experimentId: string,
  publication: Publication,
  scope = "",
): Promise<void> {
  const boardKey = await saveResult(store, experimentId, publication, scope);
  if (publication.unrankedBecause === undefined) await findLeaderboard(store, boardKey);
}
