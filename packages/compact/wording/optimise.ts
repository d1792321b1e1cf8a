import { at, Random, range } from "@tandem/core/common";
import { dot, meanOf, softmax } from "../src/encoder/vectors.ts";
import type { NamedNumbers, Probe } from "../src/skills/wording/weights.ts";

interface Schedule {
  epochs: number;
  rate: number;
  /** The L2 penalty, for each example. */
  decay: number;
}

/** Stochastic gradient descent, with a rate that falls to zero. */
function descend<Example>(
  examples: readonly Example[],
  { epochs, rate }: Schedule,
  step: (example: Example, rate: number) => void,
): void {
  const random = new Random("order");
  for (const epoch of range(epochs)) {
    for (const example of random.shuffled(examples)) step(example, rate * (1 - epoch / epochs));
  }
}

const rounded = (weight: number): number => Number(weight.toFixed(2));

export interface Labelled {
  input: Float32Array;
  label: number;
}

/** Added to each input's deviation, so that one which hardly varies is not blown up. */
const LEAST_DEVIATION = 0.02;
const BIAS_INPUT = 0.5;

/** Softmax regression. It runs on standardised inputs, and gives weights for the inputs as they are. */
export function fitProbe(
  examples: readonly Labelled[],
  classes: number,
  schedule: Schedule,
): Probe {
  const inputs = examples.map(({ input }) => input);
  const size = at(inputs, 0).length;
  const means = meanOf(inputs, size);
  const squares = new Float32Array(size);
  for (const input of inputs)
    for (let place = 0; place < size; place++)
      squares[place] = (squares[place] ?? 0) + ((input[place] ?? 0) - (means[place] ?? 0)) ** 2;
  // A standardised input then has about unit length.
  const scales = squares.map(
    (total) => 1 / (Math.sqrt(size) * (Math.sqrt(total / inputs.length) + LEAST_DEVIATION)),
  );

  const rows = range(classes).map(() => new Float32Array(size + 1));
  const standard = new Float32Array(size + 1).fill(BIAS_INPUT);
  descend(examples, schedule, ({ input, label }, rate) => {
    for (let place = 0; place < size; place++)
      standard[place] = ((input[place] ?? 0) - (means[place] ?? 0)) * (scales[place] ?? 0);
    const chances = softmax(rows.map((row) => dot(row, standard)));
    const kept = 1 - rate * schedule.decay;
    for (const [index, row] of rows.entries()) {
      const push = rate * (Number(index === label) - at(chances, index));
      for (let place = 0; place <= size; place++)
        row[place] = kept * (row[place] ?? 0) + push * (standard[place] ?? 0);
    }
  });
  return rows.map((row) => {
    const weights = Array.from(scales, (scale, place) => rounded(scale * at(row, place)));
    return [
      ...weights,
      rounded(BIAS_INPUT * at(row, size) - dot(Float32Array.from(weights), means)),
    ];
  });
}

/** Some options, of which one is right. */
export interface Choice {
  options: NamedNumbers[];
  right: number;
}

/** A conditional logit: all options share one weight for each feature. */
export function fitChoices(choices: readonly Choice[], schedule: Schedule): NamedNumbers {
  const all = choices.flatMap(({ options }) => options);
  const names = [...new Set(all.flatMap(Object.keys))].sort();
  const weights = new Float32Array(names.length);
  // AdaGrad, since the features differ in scale.
  const squares = new Float64Array(names.length).fill(1);
  const dense = choices.map(({ options, right }) => ({
    rows: options.map((option) => Float32Array.from(names, (name) => option[name] ?? 0)),
    right,
  }));
  descend(dense, schedule, ({ rows, right }, rate) => {
    const chances = softmax(rows.map((row) => dot(row, weights)));
    for (const [place, weight] of weights.entries()) {
      let slope = at(at(rows, right), place) - schedule.decay * weight;
      for (const [index, row] of rows.entries()) slope -= at(chances, index) * at(row, place);
      squares[place] = at(squares, place) + slope ** 2;
      weights[place] = weight + (rate * slope) / Math.sqrt(at(squares, place));
    }
  });
  return Object.fromEntries(names.map((name, place) => [name, rounded(at(weights, place))]));
}
