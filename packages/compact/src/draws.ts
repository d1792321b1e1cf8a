import { sum } from "@tandem/core/common";
import type { Cell, LogProbabilities } from "./batch.ts";
import type { TrainingExample } from "./learner.ts";

/** What a draw may give: the outputs whose log-probabilities add up to its own. */
export type Outcome = readonly Cell[];

/** One random choice. Several outcomes are `chosen` where they come to the same action. */
export interface Draw {
  chosen: readonly Outcome[];
  among: readonly Outcome[];
}

/** The policy that plans are drawn from: the network's own, at a temperature. */
export class TemperedPolicy {
  constructor(
    private readonly logProbability: LogProbabilities,
    private readonly temperature: number,
  ) {}

  /** Each outcome's probability, given that it is one of these. */
  chancesOf(outcomes: readonly Outcome[]): number[] {
    const total = this.logTotal(outcomes);
    return outcomes.map((outcome) => Math.exp(this.logit(outcome) - total));
  }

  logProbabilityOf(draws: readonly Draw[]): number {
    return sum(draws.map(({ chosen, among }) => this.logTotal(chosen) - this.logTotal(among)));
  }

  /** The derivative of `logProbabilityOf(draws)` by each output, times `weight`. */
  derivative(draws: readonly Draw[], weight: number): TrainingExample["targets"] {
    const spread = (outcomes: readonly Outcome[], scale: number): TrainingExample["targets"] => {
      const total = this.logTotal(outcomes);
      return outcomes.flatMap((outcome) => {
        const share = scale * Math.exp(this.logit(outcome) - total);
        return outcome.map((cell) => ({ ...cell, weight: share }));
      });
    };
    const scale = weight / this.temperature;
    return draws.flatMap(({ chosen, among }) => [
      ...spread(chosen, scale),
      ...spread(among, -scale),
    ]);
  }

  private logit(outcome: Outcome): number {
    return sum(outcome.map(this.logProbability)) / this.temperature;
  }

  private logTotal(outcomes: readonly Outcome[]): number {
    const logits = outcomes.map((outcome) => this.logit(outcome));
    const most = logits.reduce((a, b) => Math.max(a, b));
    return most + Math.log(sum(logits.map((logit) => Math.exp(logit - most))));
  }
}
