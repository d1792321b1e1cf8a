import type { ReactNode } from "react";
import { LogLines } from "#features/run/log-lines.tsx";
import { found, pageApi } from "#server/page-api.ts";
import { type PageProperties, queryOf } from "#ui/address.ts";
import { Pager } from "#ui/pager.tsx";

export default async function LogPage(page: PageProperties<{ id: string }>): Promise<ReactNode> {
  const [{ api }, { id }, query] = await Promise.all([pageApi(), page.params, queryOf(page)]);
  const { items, nextCursor } = await found(
    api.logs.list({ id, first: "newest", cursor: query.cursor, limit: 500 }),
  );
  return (
    <>
      <Pager
        path={`/experiments/${id}/log`}
        query={query}
        nextCursor={nextCursor}
        first="Newest lines"
        next="Earlier lines"
      />
      <LogLines lines={items} />
    </>
  );
}
