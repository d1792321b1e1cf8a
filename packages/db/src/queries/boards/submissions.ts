import { InputError } from "@tandem/core/common";
import { operations, type ScoreSettings } from "@tandem/core/experiments";
import { type OfflineProtocolName, offlineProtocols, type Prediction } from "@tandem/core/scoring";
import { putLines } from "../../blobs.ts";
import type { Author } from "../../schema/columns.ts";
import type { Database, Store } from "../../store.ts";
import { lockNames } from "../names/free-name.ts";
import type { Experiment } from "../runs/experiments.ts";
import { submitSystemRun } from "../runs/submission.ts";
import { listStagesOfOperation } from "../scheduling/stages.ts";
import { checkEntryName, freeEntryName } from "./entry-names.ts";
import type { ResultView } from "./result-views.ts";

export interface Submission {
  /** The entrant's name on the leaderboard. */
  name?: string;
  /** Without a name, this one or else the sender's, with a number if it is taken. */
  defaultName?: string;
  target: Omit<ScoreSettings, "predictions">;
  predictions: readonly Prediction[];
}

export async function submitPredictions(
  store: Store,
  { name, defaultName, target, predictions }: Submission,
  author: Author,
): Promise<Experiment> {
  const settings = { ...target, predictions: await putLines(store.blobs, predictions) };
  const { dataset } = target.selection;
  async function claimName(db: Database): Promise<string> {
    await lockNames(db, `entries on ${dataset}`);
    if (name === undefined) return freeEntryName(db, defaultName ?? author.name, settings, author);
    await checkEntryName(db, { name, dataset }, author);
    return name;
  }
  return submitSystemRun(store, { name: claimName, systemRecipe: "score", settings }, author);
}

/** Queues a result's predictions to be scored on the same steps, under another protocol. */
export async function submitRescoring(
  store: Store,
  result: ResultView,
  protocol: OfflineProtocolName,
  author: Author,
): Promise<Experiment> {
  const { board, predictions, entrant, agentVersion, cost, secondsPerStep, declared } = result;
  if (board.kind !== "dataset" || predictions === null) {
    throw InputError.at("id", "only a result on a dataset has predictions to score again.");
  }
  if (protocol === board.protocol && offlineProtocols[protocol].version === board.protocolVersion) {
    throw InputError.at("protocol", "is the one that scored this result. Choose another.");
  }
  // The stage that scored it knows the steps: a trial's limit and tags are not on the board.
  const scorings = await listStagesOfOperation(store.db, result.experimentId, "score");
  const scoring = scorings
    .map(({ input }) => operations.score.input.parse(input))
    .find((each) => each.predictions === predictions && each.selection.dataset === board.dataset);
  if (!scoring) throw new Error(`No stage scored the result ${result.id}`);

  const settings: ScoreSettings = {
    predictions,
    selection: scoring.selection,
    split: board.split,
    level: board.level,
    protocol,
    agent: agentVersion === null ? undefined : `${entrant}@${agentVersion}`,
    screenRule: board.screenRule,
    original: { owner: result.owner, submittedAt: result.submittedAt.toISOString() },
    rankerRecall: result.metrics.rankerRecall,
    ...(agentVersion === null ? { declared } : { effort: { cost, secondsPerStep } }),
  };
  return submitSystemRun(store, { name: entrant, systemRecipe: "score", settings }, author);
}
