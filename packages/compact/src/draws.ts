import { sum } from "@tandem/core/common";
import type { Cell, LogProbabilities } from "./batch.ts";
import type { TrainingExample } from "./learner.ts";

/** One random choice between a network's outputs. */
export interface Draw {
  chosen: Cell;
  among: readonly Cell[];
}

/** The policy that plans are drawn from: the network's own, at a temperature. */
export class TemperedPolicy {
  constructor(
    private readonly logProbability: LogProbabilities,
    private readonly temperature: number,
  ) {}

  logProbabilityOf(draws: readonly Draw[]): number {
    return sum(draws.map(({ chosen, among }) => this.logit(chosen) - this.logTotal(among)));
  }

  /** The derivative of `logProbabilityOf(draws)` by each output, times `weight`. */
  derivative(draws: readonly Draw[], weight: number): TrainingExample["targets"] {
    const scale = weight / this.temperature;
    return draws.flatMap(({ chosen, among }) => {
      const total = this.logTotal(among);
      const others = among.map((cell) => ({
        ...cell,
        weight: -scale * Math.exp(this.logit(cell) - total),
      }));
      return [{ ...chosen, weight: scale }, ...others];
    });
  }

  private logit(cell: Cell): number {
    return this.logProbability(cell) / this.temperature;
  }

  private logTotal(cells: readonly Cell[]): number {
    return Math.log(sum(cells.map((cell) => Math.exp(this.logit(cell)))));
  }
}
