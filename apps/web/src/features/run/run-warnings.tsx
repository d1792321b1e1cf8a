import type { ReactNode } from "react";
import { pageApi } from "#server/page-api.ts";
import { TextLink } from "#ui/links.tsx";
import { Warnings } from "#ui/warnings.tsx";

const MOST_SHOWN = 4;

export async function RunWarnings({ id }: { id: string }): Promise<ReactNode> {
  const { api } = await pageApi();
  const newest = await api.logs.list({ id, level: "warning", first: "newest", limit: MOST_SHOWN });
  return (
    <Warnings warnings={newest.items.map(({ message }) => message).reverse()}>
      {newest.nextCursor && (
        <TextLink href={`/experiments/${id}/log?level=warning`}>Earlier warnings</TextLink>
      )}
    </Warnings>
  );
}
