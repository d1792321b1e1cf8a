import { findExperiment, listFreeRuns, renewRecipes, sweepImports } from "@tandem/db";
import pLimit from "p-limit";
import type { SchedulerContext } from "./context.ts";
import { runExperiment } from "./run-experiment.ts";
import { isForOthers } from "./suite-holders.ts";

/** The recipes that a worker runs. They mostly wait for their stages, so there is no limit to them. */
export class Recipes {
  private readonly inHand = new Map<string, Promise<void>>();
  private readonly oneAtATime = pLimit(1);

  constructor(
    private readonly scheduler: SchedulerContext,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Does nothing for a run that is already in hand. */
  take(id: string): void {
    if (this.inHand.has(id)) return;
    const ending = this.run(id).catch(this.onError);
    this.inHand.set(
      id,
      ending.finally(() => this.inHand.delete(id)),
    );
  }

  /** Keeps other workers off those in hand, and returns the runs that no worker has. */
  async renew(): Promise<string[]> {
    const { store, worker } = this.scheduler;
    await renewRecipes(store.db, worker, [...this.inHand.keys()]);
    return (await listFreeRuns(store.db, worker)).filter((id) => !this.inHand.has(id));
  }

  async ended(): Promise<void> {
    await Promise.all(this.inHand.values());
  }

  private async run(id: string): Promise<void> {
    const { scheduler } = this;
    const experiment = await findExperiment(scheduler.store.db, id);
    if (experiment && (await isForOthers(scheduler.store.db, experiment, scheduler.worker))) return;
    if (experiment?.attempts) await this.runSuspect(id);
    else await runExperiment(scheduler, id);
    await sweepImports(scheduler.store);
  }

  /** Recipes that were starting when a worker died start in turn, so that only the deadly one dies again. */
  private runSuspect(id: string): Promise<void> {
    return new Promise((resolve, reject) => {
      const start = (): Promise<void> =>
        new Promise((endTurn) => {
          runExperiment(this.scheduler, id, endTurn).then(resolve, reject).finally(endTurn);
        });
      void this.oneAtATime(start);
    });
  }
}
