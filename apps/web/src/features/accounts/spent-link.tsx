import Link from "next/link";
import type { ReactNode } from "react";
import { PageHeading } from "#ui/headings.tsx";

/** `children` say where a new link comes from. */
export function SpentLink({ children }: { children: ReactNode }): ReactNode {
  return (
    <PageHeading title="This link no longer works">
      It has been used, has expired or was withdrawn. {children} Or{" "}
      <Link className="link" href="/sign-in">
        sign in
      </Link>
      .
    </PageHeading>
  );
}
