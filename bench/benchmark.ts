export interface Measured {
  /** What `--json` prints. A comparison with peers has `ratios`, above 1 where we are faster. */
  figures: Record<string, unknown>;
  /** The targets that it missed. */
  misses: string[];
}

/** `scale` shrinks the work, for a trial that is held to no target. `paths` follow the name. */
export type Benchmark = (options: {
  scale: number;
  /** For a benchmark whose figure depends on the luck of training. */
  seed: number;
  folder: string;
  paths: string[];
}) => Promise<Measured>;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export function rounded(value: number): number {
  return Number(value.toPrecision(3));
}
