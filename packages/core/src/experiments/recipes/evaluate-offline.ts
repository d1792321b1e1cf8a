import type { AgentSpec } from "../../agents/index.ts";
import { InputError } from "../../common/index.ts";
import { describeScreenRule } from "../../heuristics/index.ts";
import {
  type Declaration,
  type Effort,
  type OfflineProtocolName,
  type OfflineScore,
  offlineProtocolNames,
  offlineProtocols,
  offlineScoreSchema,
} from "../../scoring/index.ts";
import type { Dataset } from "../dataset.ts";
import type { Lab, Publication } from "../lab.ts";
import type { NamedView } from "./dataset-view.ts";

export interface OfflineEvaluation extends NamedView {
  protocol: OfflineProtocolName;
}

/** What scoring needs of a view: nothing of how a model saw the screens. */
interface ScoredSteps extends Omit<NamedView, "view"> {
  view: Pick<NamedView["view"], "selection" | "level">;
}

export interface Measurement {
  score: OfflineScore;
  /** The blob of the predictions. */
  predictions: string;
  /** How screens were cut down. Null when every one was shown whole. */
  screenRule: string | null;
  effort?: Effort;
  declared?: Declaration;
}

/** The protocol that was asked for, or else the dataset's own. Throws `InputError`. */
export function offlineProtocolOf(
  dataset: Dataset,
  asked: string = dataset.protocol,
): OfflineProtocolName {
  const protocol = offlineProtocolNames.find((name) => name === asked);
  if (protocol) return protocol;
  throw InputError.at(
    "protocol",
    `"${asked}" does not score datasets. This one's own is "${dataset.protocol}".`,
  );
}

/** Scores stored predictions, and logs the scorer's warnings. */
export async function scorePredictions(
  lab: Lab,
  name: string,
  predictions: string,
  { view, protocol }: ScoredSteps & { protocol: OfflineProtocolName },
): Promise<OfflineScore> {
  const { version } = offlineProtocols[protocol];
  const scored = await lab.score(`Score ${name}`, {
    selection: view.selection,
    predictions,
    protocol,
    protocolVersion: version,
  });
  const score = await lab.read(scored.score, offlineScoreSchema);
  for (const warning of score.warnings) await lab.warn(`Score ${name}: ${warning}`);
  return score;
}

/** Runs an agent on recorded steps and scores it. If `shuffled`, it is shown other steps' screens. */
export async function measure(
  lab: Lab,
  name: string,
  agent: AgentSpec,
  evaluation: OfflineEvaluation,
  shuffled = false,
): Promise<Measurement> {
  const { predictions, cut, rankerRecall, devices, effort } = await lab.predict(`Run ${name}`, {
    agent,
    data: evaluation.view,
    shuffled,
  });
  const score = await scorePredictions(lab, name, predictions, evaluation);
  await lab.log(
    `Run ${name}: ${score.counts.steps} steps, with the models on ${devices.join(" and ")}`,
  );
  return {
    score: { ...score, metrics: { ...score.metrics, ...(rankerRecall && { rankerRecall }) } },
    predictions,
    screenRule: cut ? describeScreenRule(evaluation.view.screenRule) : null,
    effort,
  };
}

export function publishMeasurement(
  lab: Lab,
  entrant: Publication["entrant"],
  { score, predictions, screenRule, effort, declared }: Measurement,
  { dataset, split, view }: ScoredSteps,
): Promise<void> {
  const { protocol, protocolVersion, counts } = score;
  const { limit, subset, tags } = view.selection;
  let unrankedBecause = score.unusableBecause;
  if (counts.missing > 0)
    unrankedBecause = `${counts.missing} of ${counts.steps} steps have no prediction.`;
  if (limit !== null || subset || Object.keys(tags).length > 0)
    unrankedBecause = "A trial on part of the split.";
  return lab.publish({
    entrant,
    board: {
      kind: "dataset",
      dataset: dataset.id,
      split,
      protocol,
      protocolVersion,
      level: view.level,
      screenRule,
    },
    headline: "stepSuccess",
    score,
    predictions,
    unrankedBecause,
    effort,
    declared,
  });
}
