import { mean } from "@tandem/core/common";
import { grpoTerm } from "@tandem/core/learning";
import type { EncodedScene, LogProbabilities } from "./batch.ts";
import { type Draw, TemperedPolicy } from "./draws.ts";
import type { Learner, TrainingExample } from "./learner.ts";

export interface GrpoOptions {
  /** Gradient steps on each batch. */
  passes: number;
  batchSize: number;
  groupSize: number;
  learningRate: number;
  temperature: number;
  clip: number;
  kl: number;
  seed: number;
}

/** What was drawn on one scene. */
export interface SceneSamples {
  encoded: EncodedScene;
  /** The answer of the KL term's reference. */
  reference: LogProbabilities;
  samples: { draws: Draw[]; logProbability: number; advantage: number }[];
}

/** The mean KL from the reference, and the share of ratios that were clipped. */
export interface GrpoReport {
  kl: number;
  clipped: number;
}

/** One gradient step on GRPO's loss, for recorded steps and for whole episodes alike. */
export async function grpoStep(
  learner: Learner,
  batch: readonly SceneSamples[],
  settings: GrpoOptions,
): Promise<GrpoReport> {
  const { temperature, groupSize, learningRate } = settings;
  const terms: { kl: number; clipped: boolean }[] = [];
  const examples: TrainingExample[] = [];
  for (const { encoded, reference, samples } of batch) {
    const current = new TemperedPolicy(await learner.read(encoded), temperature);
    const frozen = new TemperedPolicy(reference, temperature);
    const targets = samples.flatMap(({ draws, logProbability, advantage }) => {
      const term = grpoTerm(
        {
          advantage,
          current: current.logProbabilityOf(draws),
          sampled: logProbability,
          reference: frozen.logProbabilityOf(draws),
        },
        settings,
      );
      terms.push(term);
      return current.derivative(draws, -term.slope / groupSize);
    });
    examples.push({ encoded, targets });
  }
  await learner.step(examples, learningRate);
  return {
    kl: mean(terms.map(({ kl }) => kl)),
    clipped: mean(terms.map(({ clipped }) => Number(clipped))),
  };
}
