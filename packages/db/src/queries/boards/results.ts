import { modelIdsOf } from "@tandem/core/agents";
import { builtInSuite, taskNameOf } from "@tandem/core/environments";
import type { Publication } from "@tandem/core/experiments";
import { promptIn } from "@tandem/core/llm";
import { knownFigures, type Sight, sights } from "@tandem/core/scoring";
import { putJson } from "../../blobs.ts";
import { hashJson } from "../../hash.ts";
import { results } from "../../schema/results.ts";
import type { Database, Store } from "../../store.ts";
import { getAgent } from "../agents/agents.ts";
import { getModel, joinExposures, type Model } from "../agents/models.ts";
import { offerFigures } from "./figures.ts";
import { findLeaderboard } from "./leaderboards.ts";
import { provenanceOf } from "./result-provenance.ts";

type Conditions = Pick<
  typeof results.$inferSelect,
  "saw" | "trainedOnThese" | "cost" | "secondsPerStep" | "declared"
>;

/** `needs` is only what a model cannot do without. A prompt may show it more. */
function shownTo(model: Model): Record<Sight, boolean> {
  const prompt = promptIn(model);
  if (!prompt) return { pixels: model.needs.image, elements: model.needs.elements };
  const { screenshot, system, template } = prompt;
  const listed = (system + template).includes("{{elements}}");
  return { pixels: screenshot !== "none", elements: listed || screenshot === "marks" };
}

/** Any edit of an own suite gives its tasks new ids, and leaves them the tasks that were learned. */
const lastingName = (task: string): string => JSON.stringify(taskNameOf(task));

/** What a pretrained model had learned before is unknown. */
function trainedOn(models: readonly Model[], { board, tasks }: Publication): boolean | null {
  const learned = joinExposures(models.map(({ exposure }) => exposure));
  const otherwise = models.some(({ pretrained }) => pretrained) ? null : false;
  if (board.kind === "dataset") {
    const { dataset, split } = board;
    return (
      learned.splits.some((each) => each.dataset === dataset && each.split === split) || otherwise
    );
  }
  const played = tasks ?? builtInSuite(board.suite)?.tasks ?? [];
  const known = new Set(learned.tasks.map(lastingName));
  return played.some((task) => known.has(lastingName(task))) || otherwise;
}

/** What the lab knows for itself comes before what a sender declares. */
async function conditionsOf(db: Database, publication: Publication): Promise<Conditions> {
  const { entrant, effort: { cost = null, secondsPerStep = null } = {} } = publication;
  if (typeof entrant !== "string") {
    const models = await Promise.all(modelIdsOf(entrant.spec).map((id) => getModel(db, id)));
    const saw = sights.filter((sight) => models.some((model) => shownTo(model)[sight]));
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
  const entry = {
    boardKey,
    // The agent may have been renamed while its run was under way.
    entrant: typeof entrant === "string" ? entrant : (await getAgent(db, entrant.id)).name,
    agentId: agent?.id,
  };
  const provenance = await provenanceOf(db, experimentId, entry);
  await offerFigures(db, boardKey, knownFigures(board));
  await db
    .insert(results)
    .values({
      id: hashJson([experimentId, scope, agent?.id ?? entrant, boardKey]),
      ...entry,
      ...provenance,
      board,
      experimentId,
      headline,
      metrics: score.metrics,
      breakdowns: score.breakdowns,
      counts: "counts" in score ? score.counts : null,
      warnings: "warnings" in score ? score.warnings : [],
      score: await putJson(blobs, score),
      predictions,
      unrankedBecause: unrankedBecause ?? provenance.unrankedBecause,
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
