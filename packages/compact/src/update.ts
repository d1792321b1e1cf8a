import { setImmediate as nextTurn } from "node:timers/promises";
import { chunk, Random, range } from "@tandem/core/common";
import type { StepGroup } from "@tandem/core/learning";
import { plannerScene } from "./features/planner-scene.ts";
import type { TrainedCompactModel } from "./fine-tune.ts";
import { type GrpoOptions, type GrpoReport, grpoStep, type SceneSamples } from "./grpo.ts";
import { LoadedModel } from "./inference.ts";
import { Learner } from "./learner.ts";
import { type CompactModel, toOnnx, withFeatures } from "./model.ts";
import { Policy } from "./policy.ts";

export interface UpdateOptions extends GrpoOptions {
  /** As the update before this one left it. */
  optimiser?: Uint8Array;
  /** Called after every gradient step, with the share that is done. It may throw to stop. */
  onStep(report: GrpoReport & { fraction: number }): Promise<void>;
}

/** Trains a copy of a planner by GRPO on what it drew in episodes. `reference` is an ancestor of it. */
export async function update(
  model: CompactModel,
  reference: CompactModel,
  data: readonly StepGroup[],
  settings: UpdateOptions,
): Promise<TrainedCompactModel & { optimiser: Uint8Array }> {
  const { passes, batchSize, seed, optimiser } = settings;
  const frozen = await LoadedModel.load(toOnnx(reference));
  const learner = await Learner.open(withFeatures(model, []));

  const restore = async ({ observation, avoid, samples }: StepGroup): Promise<SceneSamples> => {
    const scene = await plannerScene(observation, model.card);
    const encoded = frozen.encode(scene.scene);
    const answer = await frozen.read(encoded);
    const drawOf = new Policy(model.card, scene, answer).drawsAvoiding(new Set(avoid));
    return {
      encoded,
      reference: answer,
      samples: samples.flatMap(({ plan, logProbability, advantage }) =>
        plan && logProbability !== undefined
          ? { draws: [drawOf(plan)], logProbability, advantage }
          : [],
      ),
    };
  };

  try {
    if (optimiser) learner.adam.restore(optimiser);
    // Batches are of even size, since Adam takes as long a step for a few examples as for many.
    const size = Math.ceil(data.length / Math.ceil(data.length / batchSize));
    const batches = chunk(new Random("update", seed, data.length).shuffled(data), size);
    for (const [index, groups] of batches.entries()) {
      const batch: SceneSamples[] = [];
      for (const group of groups) batch.push(await restore(group));
      for (const pass of range(passes, 1)) {
        const report = await grpoStep(learner, batch, settings);
        await settings.onStep({ ...report, fraction: (index + pass / passes) / batches.length });
        await nextTurn();
      }
    }
    const { device, adam } = learner;
    return { model: learner.model, optimiser: adam.save(), device, warnings: [] };
  } finally {
    await Promise.all([learner.close(), frozen.close()]);
  }
}
