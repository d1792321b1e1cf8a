import { randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { endpointPlaces } from "../../schema/endpoints.ts";
import type { Database } from "../../store.ts";
import type { Endpoint } from "./endpoints.ts";

/** Beyond a request's own timeout, for storing its answer. */
const SPARE_SECONDS = 10;

export interface EndpointSlot {
  holder: string;
  release(): Promise<void>;
}

/** One of an endpoint's places, which all workers share. Nothing if all are taken. */
export async function takeSlot(
  db: Database,
  { id, limits }: Pick<Endpoint, "id" | "limits">,
): Promise<EndpointSlot | undefined> {
  const holder = randomUUID();
  const { rows } = await db.execute(sql`
    insert into endpoint_places (endpoint_id, place, holder, expires_at)
    select ${id}, free, ${holder}, now() + make_interval(secs => ${limits.timeoutSeconds + SPARE_SECONDS})
    from generate_series(1, ${limits.concurrency}::int) as free
    where not exists (
      select from endpoint_places where endpoint_id = ${id} and place = free and expires_at > now()
    )
    order by random() limit 1
    on conflict (endpoint_id, place) do update
      set holder = excluded.holder, expires_at = excluded.expires_at,
        reserved_dollars = 0, reserved_tokens = 0, stage_key = null
      where endpoint_places.expires_at <= now()
    returning place`);
  if (rows.length === 0) return undefined;
  return {
    holder,
    async release(): Promise<void> {
      await db.delete(endpointPlaces).where(eq(endpointPlaces.holder, holder));
    },
  };
}
