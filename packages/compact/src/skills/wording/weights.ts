import { z } from "zod";
import { softmax } from "../../encoder/vectors.ts";

/** For each class, a row of weights and then its bias. */
const probeSchema = z.array(z.array(z.number()));
export type Probe = z.infer<typeof probeSchema>;

export type NamedNumbers = Record<string, number>;
const namedSchema = z.record(z.string(), z.number());

/** Linear models on the frozen encoders. `npm run fit-wording` fits them to the corpus. */
export const wordingWeightsSchema = z.object({
  /** Which words of a sentence are values. */
  tagger: probeSchema,
  /** What sort of thing a sentence asks for. */
  operation: probeSchema,
  /** Which words go in which slot of a job. */
  binding: namedSchema,
  /** Which jobs are worth showing to the entailment model. */
  shortlist: namedSchema,
  /** Which of those is meant, if any. */
  choice: namedSchema,
});
export type WordingWeights = z.infer<typeof wordingWeightsSchema>;

export function classify(probe: Probe, input: Float32Array): number[] {
  return softmax(
    probe.map((row) => {
      let total = row.at(-1) ?? 0;
      for (let at = 0; at < input.length; at++) total += (row[at] ?? 0) * (input[at] ?? 0);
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
