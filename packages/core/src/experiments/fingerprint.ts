/** What a worker computes with, besides a stage's input. */
export interface WorkerFingerprint {
  /** A hash of the worker's source, the Python trainer and the pinned dependencies. */
  code: string;
  /** A hash of MiniWoB++'s pages. */
  pages: string;
  /** The browser's version. */
  browser: string;
}

/** The parts that a stage depends on. With `run`, it serves that experiment alone. */
export type StageFingerprint = Partial<WorkerFingerprint> & { run?: string };

const PART_NAMES = [
  ["code", "code"],
  ["pages", "MiniWoB++ pages"],
  ["browser", "browser"],
] as const;

/** Names what a worker has otherwise than a stage needs. Tandem 0.1.0 stored no fingerprints. */
export function mismatches(stage: StageFingerprint | null, worker: WorkerFingerprint): string[] {
  if (!stage) return ["code"];
  return PART_NAMES.filter(([part]) => (stage[part] ?? worker[part]) !== worker[part]).map(
    ([, name]) => name,
  );
}
