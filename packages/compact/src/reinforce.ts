import { setImmediate as nextTurn } from "node:timers/promises";
import type { ObservedStep, Plan } from "@tandem/core/agents";
import { at, Random, range } from "@tandem/core/common";
import { groupAdvantages, type JudgedPlan } from "@tandem/core/learning";
import { scheduledRate } from "./adam.ts";
import { TemperedPolicy } from "./draws.ts";
import { plannerScene } from "./features/planner-scene.ts";
import type { TrainedCompactModel } from "./fine-tune.ts";
import { type GrpoOptions, type GrpoReport, grpoStep, type SceneSamples } from "./grpo.ts";
import { LoadedModel } from "./inference.ts";
import { Learner } from "./learner.ts";
import { type CompactModel, toOnnx, withFeatures } from "./model.ts";
import { Policy, type SampledPlan } from "./policy.ts";

export interface PlanGroup {
  observed: ObservedStep;
  plans: (JudgedPlan & { advantage: number })[];
}

export interface ReinforceOptions extends GrpoOptions {
  /** Gradient steps in all. Each sampled batch gets `passes` of them. */
  steps: number;
  judge(proposals: (ObservedStep & { plans: Plan[] })[]): Promise<JudgedPlan[][]>;
  /** Called after a batch's last pass. It may throw to stop. */
  onBatch(batch: GrpoReport & { step: number; groups: PlanGroup[] }): Promise<void>;
}

interface Rollout extends Omit<SceneSamples, "samples"> {
  observed: ObservedStep;
  samples: (SampledPlan & { logProbability: number })[];
}

/** Trains a copy of a planner by GRPO on recorded steps. The planner as it was given is the KL term's reference. */
export async function reinforce(
  start: CompactModel,
  data: readonly ObservedStep[],
  settings: ReinforceOptions,
): Promise<TrainedCompactModel> {
  const { steps, passes, groupSize, temperature } = settings;
  const random = new Random("reinforce", settings.seed, data.length);
  const frozen = await LoadedModel.load(toOnnx(start));
  const learner = await Learner.open(withFeatures(start, []));

  const rollOut = async (observed: ObservedStep): Promise<Rollout> => {
    const scene = await plannerScene(observed.observation, start.card);
    const encoded = frozen.encode(scene.scene);
    const answer = await learner.read(encoded);
    const policy = new Policy(start.card, scene, answer);
    const tempered = new TemperedPolicy(answer, temperature);
    const samples = range(groupSize)
      .flatMap(() => policy.sample(temperature, random) ?? [])
      .map((sample) => ({ ...sample, logProbability: tempered.logProbabilityOf(sample.draws) }));
    return { observed, encoded, samples, reference: await frozen.read(encoded) };
  };

  try {
    for (let step = 0; step < steps; ) {
      const rollouts: Rollout[] = [];
      for (const _ of range(settings.batchSize)) rollouts.push(await rollOut(random.pick(data)));
      const judged = await settings.judge(
        rollouts.map(({ observed, samples }) => ({
          ...observed,
          plans: samples.map(({ plan }) => plan),
        })),
      );
      const advantages = judged.map((group) => groupAdvantages(group.map(({ reward }) => reward)));

      const withAdvantages = <Member>(
        members: readonly Member[],
        index: number,
      ): (Member & { advantage: number })[] =>
        members.map((each, member) => ({ ...each, advantage: at(at(advantages, index), member) }));
      const batch = rollouts.map((rollout, index) => ({
        ...rollout,
        samples: withAdvantages(rollout.samples, index),
      }));

      let report = { kl: 0, clipped: 0 };
      for (let pass = 0; pass < passes && step < steps; pass++, step++) {
        const learningRate = scheduledRate(settings.learningRate, step, steps);
        report = await grpoStep(learner, batch, { ...settings, learningRate });
      }

      const groups = rollouts.map(({ observed }, index) => ({
        observed,
        plans: withAdvantages(at(judged, index), index),
      }));
      await settings.onBatch({ ...report, step, groups });
      await nextTurn();
    }
    return { model: learner.model, device: learner.device, warnings: [] };
  } finally {
    await Promise.all([learner.close(), frozen.close()]);
  }
}
