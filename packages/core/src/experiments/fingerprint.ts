/**
 * What a worker computes with, besides a stage's input: a hash of its `code`, the version of its
 * `browser`, and what each kind of environment hashes. Members are told the names of the parts.
 */
export type WorkerFingerprint = Record<string, string>;

/** The parts that a stage depends on. With `run`, it serves that experiment alone. */
export type StageFingerprint = Partial<WorkerFingerprint> & { run?: string };

/** Names what a worker has otherwise than a stage needs. Tandem 0.1.0 stored no fingerprints. */
export function mismatches(stage: StageFingerprint | null, worker: WorkerFingerprint): string[] {
  if (!stage) return ["code"];
  return Object.keys(stage).filter((part) => part !== "run" && stage[part] !== worker[part]);
}
