import { setImmediate as nextTurn } from "node:timers/promises";
import type { ObservedStep } from "@tandem/core/agents";
import { at, InputError, mean, Random, range } from "@tandem/core/common";
import { type ActionType, needsTarget } from "@tandem/core/gui";
import { scheduledRate } from "./adam.ts";
import type { Card } from "./card.ts";
import {
  grounderExamples,
  plannerExamples,
  type Shortfall,
  shortfallMessages,
} from "./examples.ts";
import { Learner, type TrainingExample } from "./learner.ts";
import { type CompactModel, withFeatures } from "./model.ts";
import type { Device } from "./onnx/session.ts";
import { Priorities } from "./priorities.ts";
import { TrainingSet } from "./training-set.ts";

export interface FineTuneOptions {
  labelSmoothing?: number;
  steps: number;
  batchSize: number;
  learningRate: number;
  seed: number;
  /** Called after every gradient step. It may throw to stop. */
  onStep(step: number, loss: number): Promise<void>;
}

export interface TrainedCompactModel {
  model: CompactModel;
  device: Device;
  warnings: string[];
}

/** Trains a copy of a model to imitate reference steps. */
export async function fineTune(
  start: CompactModel,
  data: readonly ObservedStep[],
  settings: FineTuneOptions,
): Promise<TrainedCompactModel> {
  const random = new Random("fine-tune", settings.seed, data.length);
  const card = start.card.role === "planner" ? withRepertoire(start.card, data) : start.card;
  const { trainingSet, warnings } = collectExamples(card, data, random, settings.labelSmoothing);
  const { examples } = trainingSet;
  const learner = await Learner.open(withFeatures({ ...start, card }, trainingSet.close()));

  const priorities = new Priorities(examples.length, random);
  try {
    for (const step of range(settings.steps)) {
      const drawn = range(settings.batchSize).map(() => priorities.draw());
      const batch = drawn.map((index): TrainingExample => {
        const { encoded, targets } = at(examples, index);
        return { encoded: trainingSet.withDropout(encoded, random), targets };
      });
      const losses = await learner.step(
        batch,
        scheduledRate(settings.learningRate, step, settings.steps),
      );
      for (const [place, index] of drawn.entries()) {
        priorities.update(index, losses.get(at(batch, place)) ?? 0);
      }
      await settings.onStep(step + 1, mean([...losses.values()]));
      await nextTurn();
    }
    return { model: learner.model, device: learner.device, warnings };
  } finally {
    await learner.close();
  }
}

export function withRepertoire(card: Card, data: readonly Pick<ObservedStep, "step">[]): Card {
  const seen = (targeted: boolean): ActionType[] =>
    data.flatMap(({ step }) => (needsTarget(step) === targeted ? step.action.type : []));
  const union = (known: readonly ActionType[], more: readonly ActionType[]): ActionType[] => {
    const all = new Set([...known, ...more]);
    return card.actionTypes.filter((type) => all.has(type));
  };
  return {
    ...card,
    elementRepertoire: union(card.elementRepertoire, seen(true)),
    screenRepertoire: union(card.screenRepertoire, seen(false)),
  };
}

function collectExamples(
  card: Card,
  data: readonly ObservedStep[],
  random: Random,
  labelSmoothing?: number,
): { trainingSet: TrainingSet; warnings: string[] } {
  const trainingSet = new TrainingSet(card);
  const shortfalls = new Map<Shortfall, number>();
  for (const observed of data) {
    const { drafts, shortfall } =
      card.role === "planner"
        ? plannerExamples(observed, card, labelSmoothing)
        : grounderExamples(observed, random);
    for (const { scene, targets } of drafts) trainingSet.add(observed.step.episode, scene, targets);
    if (shortfall) shortfalls.set(shortfall, (shortfalls.get(shortfall) ?? 0) + 1);
  }
  const warnings = [...shortfalls].map(
    ([shortfall, count]) => `${count} of ${data.length} steps ${shortfallMessages[shortfall]}.`,
  );
  if (trainingSet.examples.length === 0) {
    throw InputError.at(
      "dataset",
      `none of its ${data.length} steps can teach a compact ${card.role}. ${warnings.join(" ")}`.trim(),
    );
  }
  return { trainingSet, warnings };
}
