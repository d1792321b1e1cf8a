import { InputError } from "@tandem/core/common";
import { type Suite, workerKindOf } from "@tandem/core/environments";
import { type Database, type Experiment, findWorkerSuite, listWorkersWith } from "@tandem/db";

/** Each suite of a run that comes from workers' files, with the workers that have that version. */
async function holdersOf(
  db: Database,
  { inputs }: Experiment,
): Promise<{ suite: Suite; workers: string[] }[]> {
  const suites = await Promise.all((inputs.suites ?? []).map(([, id]) => findWorkerSuite(db, id)));
  const found = suites.filter((suite) => suite !== undefined);
  return Promise.all(
    found.map(async (suite) => ({ suite, workers: await listWorkersWith(db, suite) })),
  );
}

/** A run's stages take the fingerprint of its recipe's worker, which must therefore have its suite. */
export async function isForOthers(db: Database, run: Experiment, worker: string): Promise<boolean> {
  const holders = await holdersOf(db, run);
  return holders.some(({ workers }) => workers.length > 0 && !workers.includes(worker));
}

/** Throws `InputError`: scores on other files would go on the board of the version that was pinned. */
export async function requireSuites(db: Database, run: Experiment): Promise<void> {
  const lost = (await holdersOf(db, run)).find(({ workers }) => workers.length === 0);
  if (!lost) return;
  const { name } = lost.suite;
  throw InputError.at(
    "suite",
    `no worker has "${name}" as it was when this run was submitted. If its files have changed, submit the run again. ${workerKindOf(name)?.workerSetup}`,
  );
}
