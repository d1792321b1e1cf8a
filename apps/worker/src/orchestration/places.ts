import { findEndpoint, findSite, PlaceLock, type Resource } from "@tandem/db";
import type { SchedulerContext } from "./context.ts";

/** A job spends part of its time in the browser, so it takes more jobs than places to keep an endpoint busy. */
const JOBS_A_REQUEST = 1.5;

export const isSameResource = (a: Resource, b: Resource): boolean =>
  a.kind === b.kind && a.name === b.name;

/** A job's places on its sites and endpoints, which it has from before it starts until it ends. */
export class Places {
  private lock: PlaceLock | undefined;
  private siteIds: string[] = [];

  constructor(private readonly scheduler: Pick<SchedulerContext, "store" | "config">) {}

  /** An endpoint limits each request as well, so only the loss of a site's place matters. */
  get lost(): AbortSignal | undefined {
    return this.siteIds.length > 0 ? this.lock?.lost : undefined;
  }

  /** Takes a place on each, or else none, and then returns the one that is full. */
  async take(resources: readonly Resource[]): Promise<Resource | undefined> {
    for (const resource of resources) {
      const limit = await this.limitOf(resource);
      // The job says what has become of it.
      if (!limit) continue;
      this.lock ??= await PlaceLock.open(this.scheduler.config.databaseUrl);
      if (
        (await this.lock.isAwaited(limit.id)) ||
        !(await this.lock.take(limit.id, limit.places))
      ) {
        await this.release();
        return resource;
      }
      if (resource.kind === "site") this.siteIds.push(limit.id);
    }
    return undefined;
  }

  /** Whether an outside agent's episode waits for one of its sites. */
  async areAwaited(): Promise<boolean> {
    for (const id of this.siteIds) if (await this.lock?.isAwaited(id)) return true;
    return false;
  }

  async release(): Promise<void> {
    this.siteIds = [];
    await this.lock?.release();
  }

  async close(): Promise<void> {
    // A connection that has broken holds nothing.
    await this.release().catch(() => undefined);
    await this.lock?.end();
  }

  private async limitOf(resource: Resource): Promise<{ id: string; places: number } | undefined> {
    const { db } = this.scheduler.store;
    if (resource.kind === "site") {
      const site = await findSite(db, resource.name);
      return site && { id: site.id, places: resource.places };
    }
    const endpoint = await findEndpoint(db, resource.name);
    return (
      endpoint && {
        id: endpoint.id,
        places: Math.floor(JOBS_A_REQUEST * endpoint.limits.concurrency),
      }
    );
  }
}
