import { sql } from "drizzle-orm";
import type { Database } from "../store.ts";

/** Ends a turn. */
export type Release = () => Promise<void>;

/**
 * Takes one of a site's places, for all workers, or nothing if none is free. It is a lock in an
 * open transaction, so the place of a process that dies comes free by itself.
 */
export function takeTurn(
  db: Database,
  siteId: string,
  places: number,
): Promise<Release | undefined> {
  return new Promise((resolve, reject) => {
    const ended: Promise<void> = db
      .transaction(async (transaction) => {
        for (let place = 0; place < places; place++) {
          const { rows } = await transaction.execute(
            sql`select pg_try_advisory_xact_lock(hashtext(${siteId}), ${place}) as taken`,
          );
          if (!rows[0]?.taken) continue;
          return new Promise<void>((end) =>
            resolve(() => {
              end();
              return ended;
            }),
          );
        }
      })
      // Once the turn is given, a lost connection has only ended it early.
      .then(() => resolve(undefined), reject);
  });
}
