import { sum } from "@tandem/core/common";

export type Vector = Float32Array;

/** For unit vectors, their cosine. */
export function dot(a: Vector, b: Vector): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += (a[index] ?? 0) * (b[index] ?? 0);
  return total;
}

export function totalOf(vectors: readonly Vector[], size: number): Vector {
  const total = new Float32Array(size);
  for (const vector of vectors) {
    for (let index = 0; index < size; index++)
      total[index] = (total[index] ?? 0) + (vector[index] ?? 0);
  }
  return total;
}

/** Zero for none. */
export function meanOf(vectors: readonly Vector[], size: number): Vector {
  return totalOf(vectors, size).map((each) => each / (vectors.length || 1));
}

/** The mean of some vectors, at unit length. */
export function directionOf(vectors: readonly Vector[], size: number): Vector {
  const total = totalOf(vectors, size);
  const length = Math.sqrt(dot(total, total)) || 1;
  return total.map((each) => each / length);
}

export function softmax(logits: readonly number[]): number[] {
  const most = Math.max(...logits);
  const masses = logits.map((logit) => Math.exp(logit - most));
  const total = sum(masses);
  return masses.map((mass) => mass / total);
}
