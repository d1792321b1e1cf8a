import pg from "pg";

const WHOLE_SITE = -1;

/**
 * A claim to one of a site's places, among all workers. It is a lock on a connection of its own,
 * so it takes nothing from the pool, and the place of a process that dies comes free by itself.
 */
export class SiteTurn {
  private constructor(private readonly client: pg.Client) {}

  static async open(databaseUrl: string): Promise<SiteTurn> {
    const client = new pg.Client({ connectionString: databaseUrl });
    // A lost connection only ends the turn early.
    client.on("error", () => undefined);
    await client.connect();
    return new SiteTurn(client);
  }

  /** False while all places are taken. With one place, nobody else may be on the site at all. */
  async take(siteId: string, places: number): Promise<boolean> {
    const lock = async (place: number, kind = ""): Promise<boolean> => {
      const query = `select pg_try_advisory_lock${kind}(hashtext($1), $2) as taken`;
      const { rows } = await this.client.query<{ taken: boolean }>(query, [siteId, place]);
      return rows[0]?.taken ?? false;
    };
    if (places === 1) return lock(WHOLE_SITE);
    if (!(await lock(WHOLE_SITE, "_shared"))) return false;
    for (let place = 0; place < places; place++) if (await lock(place)) return true;
    return false;
  }

  end(): Promise<void> {
    return this.client.end();
  }
}
