import { InputError } from "@tandem/core/common";
import { type Suite, workerKindOf } from "@tandem/core/environments";
import {
  type Database,
  type Experiment,
  findWorkerSuite,
  listLiveWorkers,
  offersSuite,
} from "@tandem/db";

/** The suites that a run has pinned from workers' files, and that this worker does not offer. */
async function lackedBy(db: Database, { inputs }: Experiment, worker: string): Promise<Suite[]> {
  const found = await Promise.all((inputs.suites ?? []).map(([, id]) => findWorkerSuite(db, id)));
  const suites = found.filter((suite) => suite !== undefined);
  if (suites.length === 0) return [];
  const self = (await listLiveWorkers(db)).find(({ id }) => id === worker);
  return suites.filter(({ hash }) => !(self && offersSuite(self, hash)));
}

/**
 * A run's stages take the fingerprint of its recipe's worker, which must therefore have its suite.
 * So it is left while another has that, or some worker has yet to say what it has.
 */
export async function isForOthers(db: Database, run: Experiment, worker: string): Promise<boolean> {
  const live = await listLiveWorkers(db);
  const isAnnounced = live.some(({ id }) => id === worker);
  const mayBeHad = ({ name, hash }: Suite): boolean =>
    live.some(
      (each) => offersSuite(each, hash) || each.offers[workerKindOf(name)?.name ?? ""]?.isReading,
    );
  return (await lackedBy(db, run, worker)).some((suite) => !isAnnounced || mayBeHad(suite));
}

/** Throws `InputError`: scores on other files would go on the board of the version that was pinned. */
export async function requireSuites(db: Database, run: Experiment, worker: string): Promise<void> {
  const [lost] = await lackedBy(db, run, worker);
  if (!lost) return;
  throw InputError.at(
    "suite",
    `no worker has "${lost.name}" as it was when this run was submitted. If its files have changed, submit the run again. ${workerKindOf(lost.name)?.workerSetup}`,
  );
}
