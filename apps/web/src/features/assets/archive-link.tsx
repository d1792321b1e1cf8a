import type { Page } from "@tandem/db";
import type { ReactNode } from "react";
import { type Query, withQuery } from "#ui/address.ts";
import { TextLink } from "#ui/links.tsx";

const MOST_COUNTED = 100;

/** What a page's address asks of its list. */
export const archivedIn = (query: Query): { archived?: "true" } =>
  query.archived === "true" ? { archived: "true" } : {};

interface Properties {
  path: string;
  query: Query;
  list(request: { archived: "true"; limit: number }): Promise<Page<unknown>>;
}

/** Says that a list leaves archived things out, or shows only those, and leads to the others. */
export async function ArchiveLink({ path, query, list }: Properties): Promise<ReactNode> {
  const { cursor: _, ...kept } = query;
  if (archivedIn(query).archived) {
    return (
      <p className="text-muted">
        Only what is archived is shown.{" "}
        <TextLink href={withQuery(path, { ...kept, archived: undefined })}>Show the rest</TextLink>
      </p>
    );
  }
  const { items, nextCursor } = await list({ archived: "true", limit: MOST_COUNTED });
  if (items.length === 0) return null;
  return (
    <p className="text-muted">
      {nextCursor && "Over "}
      {items.length} archived {items.length === 1 ? "is" : "are"} left out.{" "}
      <TextLink href={withQuery(path, { ...kept, archived: "true" })}>Show archived</TextLink>
    </p>
  );
}
