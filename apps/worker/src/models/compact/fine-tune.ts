import { setImmediate as nextTurn } from "node:timers/promises";
import { at, InputError, mean, Random, range } from "@tandem/core/common";
import type { ActionType } from "@tandem/core/gui";
import { needsTarget, type ObservedStep } from "@tandem/core/planning";
import { scheduledRate } from "./adam.ts";
import type { Card } from "./card.ts";
import { Curriculum } from "./curriculum.ts";
import { Learner, type Lesson } from "./learner.ts";
import { grounderDrafts, plannerDrafts, type Shortfall, shortfallMessages } from "./lessons.ts";
import { type CompactModel, withFeatures } from "./model.ts";
import type { Device } from "./onnx/session.ts";
import { Priorities } from "./priorities.ts";

export interface FineTuning {
  labelSmoothing?: number;
  steps: number;
  batchSize: number;
  learningRate: number;
  seed: number;
  /** Called after every gradient step. It may throw to stop. */
  onStep(step: number, loss: number): Promise<void>;
}

export interface Trained {
  model: CompactModel;
  device: Device;
  warnings: string[];
}

/** Trains a copy of a model to imitate reference steps. */
export async function fineTune(
  start: CompactModel,
  data: readonly ObservedStep[],
  settings: FineTuning,
): Promise<Trained> {
  const random = new Random("fine-tune", settings.seed, data.length);
  const card = start.card.role === "planner" ? withRepertoire(start.card, data) : start.card;
  const { curriculum, warnings } = collectLessons(card, data, random, settings.labelSmoothing);
  const { lessons } = curriculum;
  const learner = await Learner.open(withFeatures({ ...start, card }, curriculum.close()));

  const priorities = new Priorities(lessons.length, random);
  try {
    for (const step of range(settings.steps)) {
      const drawn = range(settings.batchSize).map(() => priorities.draw());
      const batch = drawn.map((index): Lesson => {
        const { example, targets } = at(lessons, index);
        return { example: curriculum.withDropout(example, random), targets };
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

function collectLessons(
  card: Card,
  data: readonly ObservedStep[],
  random: Random,
  labelSmoothing?: number,
): { curriculum: Curriculum; warnings: string[] } {
  const curriculum = new Curriculum(card);
  const shortfalls = new Map<Shortfall, number>();
  for (const observed of data) {
    const { drafts, shortfall } =
      card.role === "planner"
        ? plannerDrafts(observed, card, labelSmoothing)
        : grounderDrafts(observed, random);
    for (const { scene, targets } of drafts) curriculum.add(observed.step.episode, scene, targets);
    if (shortfall) shortfalls.set(shortfall, (shortfalls.get(shortfall) ?? 0) + 1);
  }
  const warnings = [...shortfalls].map(
    ([shortfall, count]) => `${count} of ${data.length} steps ${shortfallMessages[shortfall]}.`,
  );
  if (curriculum.lessons.length === 0) {
    throw InputError.at(
      "dataset",
      `none of its ${data.length} steps can teach a compact ${card.role}. ${warnings.join(" ")}`.trim(),
    );
  }
  return { curriculum, warnings };
}
