import { sum } from "@tandem/core/common";
import { z } from "zod";

/** A row of weights for each class. */
const probeSchema = z.array(z.array(z.number()));
export type Probe = z.infer<typeof probeSchema>;

export type NamedNumbers = Record<string, number>;
const namedSchema = z.record(z.string(), z.number());

/** Four linear models on the frozen encoder. `npm run fit-wording` fits them to the corpus. */
export const wordingWeightsSchema = z.object({
  /** Which words of a sentence are values. */
  tagger: probeSchema,
  /** What sort of thing a sentence asks for. */
  operation: probeSchema,
  /** Which words go in which slot of a job. */
  binding: namedSchema,
  /** Which job is meant, if any. */
  choice: namedSchema,
});
export type WordingWeights = z.infer<typeof wordingWeightsSchema>;

export function softmax(logits: readonly number[]): number[] {
  const most = Math.max(...logits);
  const masses = logits.map((logit) => Math.exp(logit - most));
  const total = sum(masses);
  return masses.map((mass) => mass / total);
}

export function classify(probe: Probe, input: Float32Array): number[] {
  return softmax(
    probe.map((row) => {
      let total = 0;
      for (let at = 0; at < row.length; at++) total += (row[at] ?? 0) * (input[at] ?? 0);
      return total;
    }),
  );
}

export function scoreOf(weights: NamedNumbers, features: NamedNumbers): number {
  let score = 0;
  for (const name in features) score += (weights[name] ?? 0) * (features[name] ?? 0);
  return score;
}

export function added(parts: readonly NamedNumbers[]): NamedNumbers {
  const total: NamedNumbers = {};
  for (const part of parts) {
    for (const name in part) total[name] = (total[name] ?? 0) + (part[name] ?? 0);
  }
  return total;
}
