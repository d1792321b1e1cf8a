import { sum } from "@tandem/core/common";
import type { JobLot, QueuedRun, Worker } from "@tandem/db";

export interface QueueState {
  /** The live ones. */
  workers: readonly Pick<Worker, "id" | "runners" | "gpus" | "state">[];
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
  const distinct = [...new Map(own.map((lot) => [`${lot.stageKey} ${lot.gpus}`, lot])).values()];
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
  const { workers, runs, lots } = state;
  if (workers.length === 0) return "No worker is running. Start one with `tandem worker`.";
  const halt = whyHalted(workers);
  if (halt) return halt;
  if (run.status === "queued")
    return "No worker has taken it up yet. Each keeps at most 32 runs open.";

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

  const rivals = lots.filter((lot) => isInHand(state, lot) && lot.gpus > 0 === next.gpus > 0);
  const names = runs
    .filter(({ id }) => rivals.some(({ experimentId }) => experimentId === id))
    .map(({ name }) => name);
  if (names.length === 0) return null;
  const wanted = next.gpus > 0 ? gpusText(next.gpus) : "a runner";
  return `"${next.title}" waits for ${wanted}, behind ${names.join(", ")}.`;
}
