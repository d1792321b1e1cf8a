import { logLevels } from "@tandem/db";
import type { ReactNode } from "react";
import { LogLines } from "#features/run/log-lines.tsx";
import { found, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { Filter } from "#ui/filter.tsx";
import { label } from "#ui/format.ts";
import { Pager } from "#ui/pager.tsx";

export default async function LogPage(page: PageProperties<{ id: string }>): Promise<ReactNode> {
  const { api, id, query } = await openPage(page);
  const level = logLevels.find((each) => each === query.level);
  const { items, nextCursor } = await found(
    api.logs.list({ id, level, first: "newest", cursor: query.cursor, limit: 500 }),
  );
  return (
    <>
      <div className="flex justify-between gap-2">
        <Filter
          name="level"
          label="Level"
          options={logLevels.map((value) => ({ value, label: label(value) }))}
        />
        <Pager
          path={`/experiments/${id}/log`}
          query={query}
          nextCursor={nextCursor}
          first="Newest lines"
          next="Earlier lines"
        />
      </div>
      <LogLines lines={items} />
    </>
  );
}
