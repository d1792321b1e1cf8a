import Link from "next/link";
import type { ReactNode } from "react";
import { withQuery } from "#ui/address.ts";
import { Badge } from "#ui/badge.tsx";

/** Leads to the runs with this tag. `children` stand in the badge, after it. */
export function TagLink({ tag, children }: { tag: string; children?: ReactNode }): ReactNode {
  return (
    <Badge>
      <Link
        href={withQuery("/experiments", { tag })}
        prefetch={false}
        className="hover:text-accent"
      >
        {tag}
      </Link>
      {children}
    </Badge>
  );
}
