import { type Database, listBusyStages, listRunningOn } from "@tandem/db";

interface StageWait {
  experimentId: string;
  key: string;
  /** Whether there is a reason to stop waiting that the database does not show. */
  isOver(): boolean;
}

/** Wakes the recipes that wait for stages. It asks two queries for all of them, however many wait. */
export class StageWatch {
  private readonly waits = new Map<StageWait, () => void>();

  constructor(
    private readonly db: Database,
    private readonly worker: string,
  ) {}

  /** Resolves when the stage or its run may have changed. */
  next(wait: StageWait): Promise<void> {
    return new Promise((resolve) => this.waits.set(wait, resolve));
  }

  wake(picks: (wait: StageWait) => boolean): void {
    for (const [wait, resolve] of this.waits) {
      if (!picks(wait)) continue;
      this.waits.delete(wait);
      resolve();
    }
  }

  /** Finds cancels, and jobs that ended on other workers. */
  async poll(): Promise<void> {
    const asked = new Set(this.waits.keys());
    if (asked.size === 0) return;
    const distinct = (field: "key" | "experimentId"): string[] => [
      ...new Set([...asked].map((wait) => wait[field])),
    ];
    const busy = new Set(await listBusyStages(this.db, distinct("key")));
    const running = new Set(await listRunningOn(this.db, this.worker, distinct("experimentId")));
    this.wake(
      (wait) =>
        asked.has(wait) &&
        (!busy.has(wait.key) || !running.has(wait.experimentId) || wait.isOver()),
    );
  }
}
