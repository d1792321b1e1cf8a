import pg from "pg";

const WHOLE = -1;
const WAITING = -2;

/**
 * Claims to the places of sites and endpoints, among all workers. They are locks on a connection of
 * their own, so they take nothing from the pool, and those of a process that dies come free.
 */
export class PlaceLock {
  /** Aborts when the connection breaks, which frees the places. */
  readonly lost: AbortSignal;

  private constructor(private readonly client: pg.Client) {
    const breaking = new AbortController();
    client.on("error", () => breaking.abort());
    this.lost = breaking.signal;
  }

  static async open(databaseUrl: string): Promise<PlaceLock> {
    const lock = new PlaceLock(new pg.Client({ connectionString: databaseUrl }));
    await lock.client.connect();
    return lock;
  }

  /** False while all places are taken. With one place, nobody else may be there at all. */
  async take(id: string, places: number): Promise<boolean> {
    if (places === 1) return this.call("pg_try_advisory_lock", id, WHOLE);
    if (!(await this.call("pg_try_advisory_lock_shared", id, WHOLE))) return false;
    for (let place = 0; place < places; place++)
      if (await this.call("pg_try_advisory_lock", id, place)) return true;
    await this.call("pg_advisory_unlock_shared", id, WHOLE);
    return false;
  }

  /** Makes `isAwaited` true for everyone else, until the wait ends. */
  async awaiting(id: string, wait: () => Promise<void>): Promise<void> {
    await this.call("pg_advisory_lock_shared", id, WAITING);
    await wait();
    await this.call("pg_advisory_unlock_shared", id, WAITING);
  }

  async isAwaited(id: string): Promise<boolean> {
    if (!(await this.call("pg_try_advisory_lock", id, WAITING))) return true;
    await this.call("pg_advisory_unlock", id, WAITING);
    return false;
  }

  /** Frees its places. They are free when this resolves, which `end` does not promise. */
  async release(): Promise<void> {
    await this.client.query("select pg_advisory_unlock_all()");
  }

  end(): Promise<void> {
    return this.client.end();
  }

  private async call(name: `pg_${string}`, id: string, place: number): Promise<boolean> {
    const query = `select ${name}(hashtext($1), $2) as done`;
    const { rows } = await this.client.query<{ done: unknown }>(query, [id, place]);
    return rows[0]?.done === true;
  }
}
