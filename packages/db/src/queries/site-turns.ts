import pg from "pg";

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

  /** False while all places are taken. */
  async take(siteId: string, places: number): Promise<boolean> {
    const lock = "select pg_try_advisory_lock(hashtext($1), $2) as taken";
    for (let place = 0; place < places; place++) {
      const { rows } = await this.client.query<{ taken: boolean }>(lock, [siteId, place]);
      if (rows[0]?.taken) return true;
    }
    return false;
  }

  end(): Promise<void> {
    return this.client.end();
  }
}
