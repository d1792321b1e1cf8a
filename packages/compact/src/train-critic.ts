import { setImmediate as nextTurn } from "node:timers/promises";
import { type Rule, rulesFor } from "@tandem/core/agents";
import { at, InputError, mean, Random, range, sum } from "@tandem/core/common";
import { type LabelledStep, squaredError, verdictReinforcement } from "@tandem/core/learning";
import { scheduledRate } from "./adam.ts";
import type { Cell } from "./batch.ts";
import { SCORE_POWER, scoreOf } from "./critic.ts";
import { cellsOf, criticScene } from "./features/critic-scene.ts";
import { type FineTuneOptions, type TrainedCompactModel, withRepertoire } from "./fine-tune.ts";
import { Learner, type TrainingExample } from "./learner.ts";
import { type CompactModel, withFeatures } from "./model.ts";
import { Priorities } from "./priorities.ts";
import { TrainingSet } from "./training-set.ts";

export interface CriticTrainingOptions extends FineTuneOptions {
  reinforceSteps: number;
  rules: readonly Rule[];
}

/** The weight of learning to give the right action as a correction, beside the squared error. */
const CORRECTION_WEIGHT = 0.25;
/** Reinforcement only adjusts the verdicts, so it takes this share of the learning rate. */
const REINFORCE_RATE = 0.1;

/** Trains a copy of a critic: `steps` by squared error, then `reinforceSteps` by its verdicts' rewards. */
export async function trainCritic(
  start: CompactModel,
  data: readonly LabelledStep[],
  settings: CriticTrainingOptions,
): Promise<TrainedCompactModel> {
  const random = new Random("critic", settings.seed, data.length);
  const acted = data.flatMap(({ observed: { step }, labels }) =>
    labels.map(({ action }) => ({ step: { ...step, action, target: undefined } })),
  );
  const card = withRepertoire(start.card, acted);
  const trainingSet = new TrainingSet(card);
  const judged: { cells: Cell[]; right: boolean }[][] = [];
  for (const { observed, observation, site, labels } of data) {
    const scene = await criticScene(observation, rulesFor(settings.rules, site), card);
    const own = labels.flatMap(({ action, right }) => {
      const cells = cellsOf(action, scene, card);
      return cells ? [{ cells, right }] : [];
    });
    if (own.length === 0) continue;
    trainingSet.add(observed.step.episode, scene.scene, []);
    judged.push(own);
  }
  const all = judged.flat();
  if (all.length === 0)
    throw InputError.at("dataset", "none of its labelled actions can teach a compact critic.");
  // Right and wrong actions weigh the same in all, however many there are of each.
  const rightShare = mean(all.map(({ right }) => Number(right)));
  const balance = (right: boolean): number => 0.5 / (right ? rightShare : 1 - rightShare);

  const learner = await Learner.open(withFeatures({ ...start, card }, trainingSet.close()));
  const priorities = new Priorities(judged.length, random);
  try {
    for (const step of range(settings.steps + settings.reinforceSteps)) {
      const reinforcing = step >= settings.steps;
      const examples: TrainingExample[] = [];
      const errors: number[] = [];
      for (const index of range(settings.batchSize).map(() => priorities.draw())) {
        const encoded = trainingSet.withDropout(at(trainingSet.examples, index).encoded, random);
        const logProbability = await learner.read(encoded);
        const scored = at(judged, index).map((label) => ({
          ...label,
          score: scoreOf(label.cells, logProbability),
        }));
        const targets = scored.flatMap(({ cells, right, score }) => {
          const { slope } = reinforcing
            ? verdictReinforcement(score, right, random)
            : squaredError(score, right);
          const weight =
            -balance(right) * slope * SCORE_POWER + (right && !reinforcing ? CORRECTION_WEIGHT : 0);
          return cells.map((cell) => ({ ...cell, weight }));
        });
        const own = scored.map(({ score, right }) => squaredError(score, right).loss);
        priorities.update(index, 2 * Math.sqrt(sum(own)));
        errors.push(...own);
        examples.push({ encoded, targets });
      }
      const rate = reinforcing
        ? scheduledRate(
            REINFORCE_RATE * settings.learningRate,
            step - settings.steps,
            settings.reinforceSteps,
          )
        : scheduledRate(settings.learningRate, step, settings.steps);
      await learner.step(examples, rate);
      await settings.onStep(step + 1, mean(errors));
      await nextTurn();
    }
    const lost = acted.length - all.length;
    const warnings =
      lost > 0
        ? [
            `${lost} of ${acted.length} labelled actions were left out, since a compact critic cannot express them.`,
          ]
        : [];
    return { model: learner.model, device: learner.device, warnings };
  } finally {
    await learner.close();
  }
}
