import { sum } from "@tandem/core/common";
import { mismatches } from "@tandem/core/experiments";
import type { JobLot, QueuedRun, Worker } from "@tandem/db";

interface QueueState {
  /** The live ones. */
  workers: readonly Pick<Worker, "id" | "runners" | "gpus" | "state" | "fingerprint">[];
  runs: readonly Pick<QueuedRun, "id" | "name" | "status">[];
  lots: readonly JobLot[];
}

const gpusText = (count: number): string => (count === 1 ? "1 GPU" : `${count} GPUs`);

export function isInHand({ workers }: QueueState, lot: JobLot): boolean {
  return workers.some(({ id }) => id === lot.worker);
}

/** What a worker has in hand. A stage that several runs share counts once. */
export function loadOf({ lots }: QueueState, worker: string): { runners: number; gpus: number } {
  const own = lots.filter((lot) => lot.worker === worker);
  const distinct = [
    ...new Map(
      own.map((lot) => [JSON.stringify([lot.stageKey, lot.gpus, lot.resources]), lot]),
    ).values(),
  ];
  return {
    runners: sum(distinct.map(({ count, gpus }) => (gpus === 0 ? count : 0))),
    gpus: sum(distinct.map(({ count, gpus }) => count * gpus)),
  };
}

/** Why the work has come to a halt, or null if some worker gets on or none has anything to do. */
export function whyHalted(workers: QueueState["workers"]): string | null {
  if (workers.some(({ state }) => state === "working")) return null;
  if (workers.some(({ state }) => state === "stuck"))
    return "The running jobs make no progress. If they stay so, they are ended and tried again.";
  if (workers.some(({ state }) => state === "cut-off"))
    return "Work is waiting, and the queue brings it to no worker. The workers' logs have the cause.";
  return null;
}

/** Why a run is not getting on, or null if it is. */
export function whyWaiting(state: QueueState, run: QueueState["runs"][number]): string | null {
  const { workers, lots } = state;
  if (workers.length === 0) return "No worker is running. Start one with `tandem worker`.";
  const halt = whyHalted(workers);
  if (halt) return halt;
  if (run.status === "queued") return "No worker has taken it up yet.";

  const own = lots.filter(({ experimentId }) => experimentId === run.id);
  const most = Math.max(...workers.map(({ gpus }) => gpus.length));
  const tooLarge = own.find(({ gpus }) => gpus > most);
  if (tooLarge) {
    const offer = most === 0 ? "none has any" : `the largest has ${most}`;
    return `"${tooLarge.title}" needs a worker with ${gpusText(tooLarge.gpus)}, and ${offer}. Start one with \`tandem worker\`.`;
  }
  const [next] = own;
  if (!next || own.some((lot) => isInHand(state, lot))) return null;
  if (next.worker !== null) return `The worker of "${next.title}" is gone. Another will take over.`;

  return whyUnmatched(state, next) ?? whyBehind(state, next);
}

function whyUnmatched({ workers }: QueueState, lot: JobLot): string | null {
  const differences = workers
    .filter(({ gpus }) => gpus.length >= lot.gpus)
    .map(({ fingerprint }) => (fingerprint ? mismatches(lot.fingerprint, fingerprint) : []));
  if (differences.some(({ length }) => length === 0)) return null;
  const parts = [...new Set(differences.flat())].join(" and ");
  const having = lot.gpus > 0 ? `${gpusText(lot.gpus)} and ` : "";
  return `"${lot.title}" needs a worker with ${having}the same ${parts} as the one that began it. Install the same on all workers, and restart them.`;
}

function whyBehind(state: QueueState, next: JobLot): string | null {
  const inHand = state.lots.filter((lot) => isInHand(state, lot));
  const behind = (wanted: string, rivals: readonly JobLot[]): string | null => {
    const names = state.runs
      .filter(({ id }) => rivals.some(({ experimentId }) => experimentId === id))
      .map(({ name }) => name);
    return names.length > 0
      ? `"${next.title}" waits for ${wanted}, behind ${names.join(", ")}.`
      : null;
  };
  const alike = inHand.filter(({ gpus }) => gpus > 0 === next.gpus > 0);
  if (next.gpus > 0) return behind(gpusText(next.gpus), alike);
  const hasRoom = state.workers.some(({ id, runners }) => loadOf(state, id).runners < runners);
  if (!hasRoom) return behind("a runner", alike);

  for (const { kind, name } of next.resources) {
    const users = inHand.filter(({ resources }) =>
      resources.some((each) => each.kind === kind && each.name === name),
    );
    if (users.length > 0) return behind(`its turn on the ${kind} "${name}"`, users);
  }
  const site = next.resources.find(({ kind }) => kind === "site");
  return site
    ? `"${next.title}" waits for its turn on the site "${site.name}".`
    : behind("a runner", alike);
}
