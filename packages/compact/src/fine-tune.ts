import { setImmediate as nextTurn } from "node:timers/promises";
import type { ObservedStep } from "@tandem/core/agents";
import { at, groupBy, InputError, mean, Random, range } from "@tandem/core/common";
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
import { syntheticSteps } from "./synthetic/episodes.ts";
import { TrainingSet } from "./training-set.ts";

export interface FineTuneOptions {
  labelSmoothing?: number;
  /** The share of each batch that comes from synthetic episodes. */
  synthetic?: number;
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

/** A synthetic step is drawn about this often, and making one costs half as much as learning from it. */
const SYNTHETIC_PASSES = 2;
const MOST_SYNTHETIC_STEPS = 20_000;
/** However many they are, synthetic steps count as so many in deciding which words are common. */
const SYNTHETIC_WORTH = 600;

/** Trains a copy of a model to imitate reference steps. */
export async function fineTune(
  start: CompactModel,
  data: readonly ObservedStep[],
  settings: FineTuneOptions,
): Promise<TrainedCompactModel> {
  const random = new Random("fine-tune", settings.seed, data.length);
  const syntheticDraws = Math.floor((settings.synthetic ?? 0) * settings.batchSize);
  const wanted = Math.min(
    MOST_SYNTHETIC_STEPS,
    (settings.steps * syntheticDraws) / SYNTHETIC_PASSES,
  );
  const synthetic = syntheticSteps(data, wanted, random);
  const card =
    start.card.role === "planner"
      ? withRepertoire(start.card, [...data, ...synthetic])
      : start.card;

  const trainingSet = new TrainingSet(card);
  const { examples } = trainingSet;
  const warnings = await addExamples(trainingSet, data, { card, random, ...settings });
  const recorded = examples.length;
  if (recorded === 0) {
    throw InputError.at(
      "dataset",
      `none of its ${data.length} steps can teach a compact ${card.role}. ${warnings.join(" ")}`.trim(),
    );
  }
  const worth = Math.min(1, SYNTHETIC_WORTH / synthetic.length);
  await addExamples(trainingSet, synthetic, { card, random, worth, ...settings });
  const learner = await Learner.open(withFeatures({ ...start, card }, trainingSet.close()));

  const priorities = new Priorities(examples.length, random);
  try {
    for (const step of range(settings.steps)) {
      const drawn = range(settings.batchSize).map((place) =>
        place < syntheticDraws && examples.length > recorded
          ? priorities.draw(recorded)
          : priorities.draw(0, recorded),
      );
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

/** Returns a warning for each way in which steps taught less than they might. */
async function addExamples(
  trainingSet: TrainingSet,
  data: readonly ObservedStep[],
  {
    card,
    random,
    labelSmoothing,
    worth,
  }: { card: Card; random: Random; labelSmoothing?: number; worth?: number },
): Promise<string[]> {
  const shortfalls: Shortfall[] = [];
  for (const observed of data) {
    const { drafts, shortfall } =
      card.role === "planner"
        ? await plannerExamples(observed, card, labelSmoothing)
        : await grounderExamples(observed, card, random);
    for (const { scene, targets } of drafts)
      trainingSet.add(observed.step.episode, scene, targets, worth);
    if (shortfall) shortfalls.push(shortfall);
    await nextTurn();
  }
  return [...groupBy(shortfalls, (shortfall) => shortfall)].map(
    ([shortfall, { length }]) =>
      `${length} of ${data.length} steps ${shortfallMessages[shortfall]}.`,
  );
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
