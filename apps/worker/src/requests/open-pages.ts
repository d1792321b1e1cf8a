import { type Database, listOpenEpisodeIds } from "@tandem/db";
import type { LiveEnvironment } from "../environments/live.ts";

export interface OpenPage {
  environment: LiveEnvironment;
  /** A step is in progress. */
  busy: boolean;
}

/** The pages of the outside episodes that this process holds, by the episodes' ids. */
export class OpenPages extends Map<string, OpenPage> {
  async close(id: string): Promise<void> {
    const page = this.get(id);
    this.delete(id);
    await page?.environment.close();
  }

  /** Closes those whose episodes have expired. */
  async sweep(db: Database): Promise<void> {
    const ids = [...this.keys()];
    if (ids.length === 0) return;
    const open = await listOpenEpisodeIds(db, ids);
    await Promise.all(ids.filter((id) => !open.includes(id)).map((id) => this.close(id)));
  }
}
