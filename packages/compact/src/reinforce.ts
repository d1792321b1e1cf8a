import { setImmediate as nextTurn } from "node:timers/promises";
import type { ObservedStep, Plan } from "@tandem/core/agents";
import { at, mean, Random, range } from "@tandem/core/common";
import { groupAdvantages, grpoTerm, type JudgedPlan } from "@tandem/core/learning";
import { scheduledRate } from "./adam.ts";
import type { EncodedScene } from "./batch.ts";
import { TemperedPolicy } from "./draws.ts";
import { plannerScene } from "./features/planner-scene.ts";
import type { TrainedCompactModel } from "./fine-tune.ts";
import { LoadedModel } from "./inference.ts";
import { Learner, type TrainingExample } from "./learner.ts";
import { type CompactModel, toOnnx, withFeatures } from "./model.ts";
import { Policy, type SampledPlan } from "./policy.ts";

export interface PlanGroup {
  observed: ObservedStep;
  plans: (JudgedPlan & { advantage: number })[];
}

export interface ReinforceOptions {
  /** Gradient steps in all. Each sampled batch gets `passes` of them. */
  steps: number;
  passes: number;
  batchSize: number;
  groupSize: number;
  learningRate: number;
  temperature: number;
  clip: number;
  kl: number;
  seed: number;
  judge(proposals: (ObservedStep & { plans: Plan[] })[]): Promise<JudgedPlan[][]>;
  /** Called after a batch's last pass. It may throw to stop. */
  onBatch(batch: { step: number; groups: PlanGroup[]; kl: number; clipped: number }): Promise<void>;
}

interface Rollout {
  observed: ObservedStep;
  encoded: EncodedScene;
  samples: SampledPlan[];
  sampled: TemperedPolicy;
  reference: TemperedPolicy;
}

/** Trains a copy of a planner by GRPO. The planner as it was given is the KL term's reference. */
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
    const samples = range(groupSize).flatMap(() => policy.sample(temperature, random) ?? []);
    return {
      observed,
      encoded,
      samples,
      sampled: new TemperedPolicy(answer, temperature),
      reference: new TemperedPolicy(await frozen.read(encoded), temperature),
    };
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

      let terms: { kl: number; clipped: boolean }[] = [];
      for (let pass = 0; pass < passes && step < steps; pass++, step++) {
        terms = [];
        const examples: TrainingExample[] = [];
        for (const [index, { encoded, samples, sampled, reference }] of rollouts.entries()) {
          const current =
            pass === 0 ? sampled : new TemperedPolicy(await learner.read(encoded), temperature);
          const targets = samples.flatMap(({ draws }, member) => {
            const advantage = at(at(advantages, index), member);
            const term = grpoTerm(
              {
                advantage,
                current: current.logProbabilityOf(draws),
                sampled: sampled.logProbabilityOf(draws),
                reference: reference.logProbabilityOf(draws),
              },
              settings,
            );
            terms.push(term);
            return current.derivative(draws, -term.slope / samples.length);
          });
          examples.push({ encoded, targets });
        }
        await learner.step(examples, scheduledRate(settings.learningRate, step, steps));
      }

      const groups = rollouts.map(({ observed }, index) => ({
        observed,
        plans: at(judged, index).map((plan, member) => ({
          ...plan,
          advantage: at(at(advantages, index), member),
        })),
      }));
      await settings.onBatch({
        step,
        groups,
        kl: mean(terms.map(({ kl }) => kl)),
        clipped: mean(terms.map(({ clipped }) => Number(clipped))),
      });
      await nextTurn();
    }
    return { model: learner.model, device: learner.device, warnings: [] };
  } finally {
    await Promise.all([learner.close(), frozen.close()]);
  }
}
