import Link from "next/link";
import type { ReactNode } from "react";
import { type Query, withQuery } from "./address.ts";

interface Properties {
  path: string;
  query: Query;
  nextCursor: string | null;
  first?: string;
  next?: string;
  /** False for a list that is far down its page. */
  scroll?: boolean;
}

export function Pager({
  path,
  query,
  nextCursor,
  first = "First page",
  next = "Next page",
  scroll,
}: Properties): ReactNode {
  if (!query.cursor && !nextCursor) return null;
  return (
    <nav aria-label="Pages" className="flex justify-end gap-2">
      {query.cursor && (
        <Link
          className="button"
          scroll={scroll}
          href={withQuery(path, { ...query, cursor: undefined })}
        >
          {first}
        </Link>
      )}
      {nextCursor && (
        <Link
          className="button"
          scroll={scroll}
          href={withQuery(path, { ...query, cursor: nextCursor })}
        >
          {next}
        </Link>
      )}
    </nav>
  );
}
