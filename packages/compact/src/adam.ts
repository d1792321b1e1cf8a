import { at, InputError, sum } from "@tandem/core/common";
import type { Weight } from "./model.ts";

const BETA_1 = 0.9;
const BETA_2 = 0.98;
const EPSILON = 1e-6;
const WEIGHT_DECAY = 0.05;
const MAX_GRADIENT_NORM = 1;

interface Slot {
  weight: Float32Array;
  gradient: Float32Array;
  mean: Float32Array;
  variance: Float32Array;
}

/** AdamW with a clipped gradient norm. It changes the weights in place. */
export class Adam {
  private readonly slots = new Map<string, Slot>();
  private steps = 0;

  constructor(weights: ReadonlyMap<string, Weight>) {
    for (const [name, { data }] of weights) {
      const zeros = (): Float32Array => new Float32Array(data.length);
      this.slots.set(name, { weight: data, gradient: zeros(), mean: zeros(), variance: zeros() });
    }
  }

  /** The count of steps, then each weight's two moments, as 32-bit floats. */
  save(): Uint8Array {
    const parts = [Float32Array.of(this.steps), ...this.moments()];
    return Buffer.concat(parts.map(({ buffer }) => new Uint8Array(buffer)));
  }

  restore(saved: Uint8Array): void {
    const numbers = new Float32Array(new Uint8Array(saved).buffer);
    const moments = this.moments();
    if (numbers.length !== 1 + sum(moments.map(({ length }) => length)))
      throw new Error("The optimiser's state is that of another network");
    this.steps = at(numbers, 0);
    let start = 1;
    for (const moment of moments) {
      moment.set(numbers.subarray(start, start + moment.length));
      start += moment.length;
    }
  }

  private moments(): Float32Array[] {
    return [...this.slots.values()].flatMap(({ mean, variance }) => [mean, variance]);
  }

  /** Adds one part of a batch to the next step's gradient. */
  accumulate(gradientOf: (name: string) => Float32Array): void {
    for (const [name, { gradient }] of this.slots) {
      const part = gradientOf(name);
      for (let index = 0; index < part.length; index++) {
        gradient[index] = (gradient[index] ?? 0) + (part[index] ?? 0);
      }
    }
  }

  step(learningRate: number): void {
    let squares = 0;
    for (const { gradient } of this.slots.values()) {
      for (let index = 0; index < gradient.length; index++) squares += (gradient[index] ?? 0) ** 2;
    }
    if (!Number.isFinite(squares)) {
      throw InputError.at("learningRate", "training diverged: a gradient is not finite. Lower it.");
    }
    const clip = Math.min(1, MAX_GRADIENT_NORM / Math.sqrt(squares));
    this.steps++;
    const rate = learningRate / (1 - BETA_1 ** this.steps);
    const unbias = 1 / (1 - BETA_2 ** this.steps);
    const decay = 1 - learningRate * WEIGHT_DECAY;

    for (const { weight, gradient, mean, variance } of this.slots.values()) {
      for (let index = 0; index < weight.length; index++) {
        const slope = clip * (gradient[index] ?? 0);
        const first = BETA_1 * (mean[index] ?? 0) + (1 - BETA_1) * slope;
        const second = BETA_2 * (variance[index] ?? 0) + (1 - BETA_2) * slope * slope;
        mean[index] = first;
        variance[index] = second;
        weight[index] =
          decay * (weight[index] ?? 0) - (rate * first) / (Math.sqrt(second * unbias) + EPSILON);
      }
      gradient.fill(0);
    }
  }
}

/** A short warm-up, then a straight fall towards zero. */
export function scheduledRate(peak: number, step: number, steps: number): number {
  const warmUp = Math.min(20, Math.ceil(steps / 10));
  return peak * Math.min((step + 1) / warmUp, (steps - step) / Math.max(1, steps - warmUp), 1);
}
