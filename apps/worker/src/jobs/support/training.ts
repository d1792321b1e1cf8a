import type { Label, ObservedStep, Role } from "@tandem/core/agents";
import { InputError, Random } from "@tandem/core/common";
import { type OutputOf, splitsTouched, type View } from "@tandem/core/experiments";
import { referenceElement, stepKey } from "@tandem/core/gui";
import { childOf, getDataset, getModel, joinExposures, type Model, saveModel } from "@tandem/db";
import { backendOf } from "../../models/backends.ts";
import type { Trained, Trainer } from "../../models/trainer.ts";
import type { JobContext } from "../handler.ts";
import { refuseCutTargets } from "./cut-targets.ts";
import { noStepsError, readView, shardsOf } from "./steps.ts";

/** Training holds its steps in memory, at up to 100 kB each. */
const MOST_STEPS = 20_000;

export interface TrainingJob {
  trainer: Trainer;
  role: Role;
  data: ObservedStep[];
  /** Gradient steps between two points of a curve. */
  curveInterval: number;
}

/** Whether most episodes end with a `finish`, so that a planner learns from them when to stop. */
function showsFinishing(data: readonly ObservedStep[]): boolean {
  const episodes = new Set(data.map(({ step }) => step.episode));
  return 2 * data.filter(({ step }) => step.action.type === "finish").length > episodes.size;
}

export async function trainerOf(model: Model, context: JobContext): Promise<Trainer> {
  const trainer = await backendOf(model).train?.(model, { ...context.runner, job: context });
  if (!trainer) throw InputError.at("model", `${model.backend} models cannot be trained.`);
  return trainer;
}

/** Loads a model and its data, has `train` make the next model, and stores that with its lineage. */
export async function runTraining(
  input: {
    model: string;
    data: View;
    steps: number;
    seed: number;
    labels?: readonly Label[];
    synthetic?: number;
    batchSize: number;
  },
  context: JobContext,
  train: (job: TrainingJob) => Promise<Trained>,
): Promise<OutputOf<"fineTune">> {
  const { store, stageKey, requestKey } = context;
  const { selection } = input.data;
  const parent = await getModel(store.db, input.model);
  const dataset = await getDataset(store.db, selection.dataset);

  const trainer = await trainerOf(parent, context);
  if (parent.role === "judge") throw new Error("A judge is not trained");

  const { data, notes } = await loadSteps(input.data, input.seed, context, input.labels);
  if (parent.needs.elements) refuseCutTargets(data, input.data.screenRule, dataset);
  const { model, device, warnings } = await train({
    trainer,
    role: parent.role,
    data,
    curveInterval: trainer.curveInterval(input.steps),
  });
  const splits = splitsTouched(dataset, selection).map((split) => ({ dataset: dataset.id, split }));
  const exposure = joinExposures([parent.exposure, { tasks: dataset.tasks, splits }]);
  const isShown = (input.synthetic ?? 0) * input.batchSize >= 1 || showsFinishing(data);
  const finishes = parent.finishes || (parent.role === "planner" && isShown);
  const child = {
    ...childOf(parent),
    ...model,
    finishes,
    stageKey,
    device,
    datasetId: dataset.id,
    exposure,
  };
  return {
    model: await saveModel(store.db, child, requestKey),
    device,
    warnings: [...notes, ...warnings],
  };
}

/**
 * A view's steps in memory, with a note if there were too many to take them all. With `labels`,
 * only the labelled ones are taken, and those that a person or the dataset labelled always are.
 */
export async function loadSteps(
  view: View,
  seed: number,
  context: JobContext,
  labels?: readonly Label[],
): Promise<{ data: ObservedStep[]; notes: string[] }> {
  const { selection } = view;
  const labelled = labels && new Set(labels.map(stepKey));
  const precious = new Set(
    labels?.filter(({ source }) => source === "person" || source === "dataset").map(stepKey),
  );
  if (precious.size > MOST_STEPS) precious.clear();

  const stored = await shardsOf(context.store, selection);
  const shards = selection.limit === null ? new Random("shards", seed).shuffled(stored) : stored;
  const data: ObservedStep[] = [];
  let full = false;
  for await (const steps of readView(context, view, shards)) {
    context.progress(0);
    full = data.length >= MOST_STEPS;
    if (full && precious.size === 0) break;
    for (const { step, observation } of steps) {
      if (!precious.delete(stepKey(step)) && (full || labelled?.has(stepKey(step)) === false))
        continue;
      // Of the elements that were cut, only the target is worth its memory.
      const target = referenceElement(step);
      data.push({
        step: { ...step, screen: { ...step.screen, elements: target ? [target] : [] } },
        observation,
      });
    }
  }
  if (data.length === 0) throw noStepsError(selection);
  const note = `A model trains on at most about ${MOST_STEPS} steps, so ${data.length} were drawn at random.`;
  return { data, notes: full ? [note] : [] };
}
